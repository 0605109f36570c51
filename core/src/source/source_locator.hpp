#pragma once

#include "source/source_search.hpp"

#include <kiln/config.hpp>

#include <mutex>

namespace kiln::detail {

/// All the places where a runtime's builds may find their files.
class SourceLocator {
public:
    SourceLocator(const Config& config, SearchPlaces::UrlResolver url_resolver)
        : search_paths_(config.search_paths), include_roots_(config.include_roots),
          url_resolver_(std::move(url_resolver)) {}

    /// Throws ArgumentError for null.
    void add_resolver(std::shared_ptr<const SourceResolver> resolver);

    /// Those places as they are now, together with the build's own.
    SearchPlaces places_for(const BuildOptions& options) const;

private:
    std::vector<std::filesystem::path> search_paths_;
    std::vector<std::filesystem::path> include_roots_;
    SearchPlaces::UrlResolver url_resolver_;
    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<const SourceResolver>> resolvers_;
};

} // namespace kiln::detail
