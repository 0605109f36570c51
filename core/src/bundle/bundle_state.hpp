#pragma once

#include "bundle/format.hpp"

#include <kiln/bundle.hpp>

namespace kiln::detail {

struct BundleState {
    /// For messages: its file in quotes, or words such as "in memory".
    std::string name;
    std::string bytes;
    std::vector<BundleEntry> entries;
};

/// The bundles among the files that the program embeds.
std::vector<Bundle> embedded_bundles();

} // namespace kiln::detail
