#include "build/bundle/bundle_set.hpp"

#include "source/resolvers/embedded_files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::detail {

BundleSet::BundleSet(const std::vector<std::filesystem::path>& files) {
    std::ranges::transform(files, std::back_inserter(bundles_), Bundle::read);
    for (auto& [name, owner, bytes] : embedded_files_ending_in(".kilnbundle")) {
        bundles_.push_back(Bundle::from_bytes(std::move(bytes),
                                              fmt::format("'{}' (embedded) of {}", name, owner)));
    }
}

void BundleSet::add(Bundle bundle) {
    const std::lock_guard lock(mutex_);
    bundles_.push_back(std::move(bundle));
}

std::vector<Bundle> BundleSet::all() const {
    const std::lock_guard lock(mutex_);
    return bundles_;
}

} // namespace kiln::detail
