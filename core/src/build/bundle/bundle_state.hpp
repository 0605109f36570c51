#pragma once

#include "build/bundle/format.hpp"

#include <kiln/bundle.hpp>

namespace kiln::detail {

struct BundleState {
    /// For messages: its file in quotes, or words such as "in memory".
    std::string name;
    std::string bytes;
    std::vector<BundleEntry> entries;
};

} // namespace kiln::detail
