#pragma once

#include <array>
#include <cstdint>

namespace kiln::cuda {

/// The last argument of a translated kernel; see Range in compiler/device/work_items/range.cuh.
struct HiddenRange {
    using Counts = std::array<std::size_t, 3>;

    Counts first_id;
    Counts first_group;
    Counts offset;
    Counts size;
    Counts groups;
    std::array<std::uint32_t, 3> items;
    std::uint32_t is_padded;
    std::uint32_t dimensions;
};

} // namespace kiln::cuda
