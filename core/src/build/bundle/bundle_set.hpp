#pragma once

#include <kiln/bundle.hpp>

#include <mutex>

namespace kiln::detail {

/// The bundles in which a runtime's builds look for their programs.
class BundleSet {
public:
    /// Starts with these files, and the bundles that the application embeds. Throws SourceError.
    explicit BundleSet(const std::vector<std::filesystem::path>& files);

    void add(Bundle bundle);
    std::vector<Bundle> all() const;

private:
    mutable std::mutex mutex_;
    std::vector<Bundle> bundles_;
};

} // namespace kiln::detail
