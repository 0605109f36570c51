#pragma once

#include <array>
#include <cstdint>

namespace kiln::cuda {

/// The extra, last argument of a kernel that was translated from OpenCL C. CUDA has no global
/// offset and limits a grid's size, so get_global_id and its relatives read this instead. Its
/// layout must match Range in compiler/device/cuda/range.cuh.
struct HiddenRange {
    using Counts = std::array<std::size_t, 3>;

    /// Where this grid starts: its first work-item's global id, and its first work-group.
    Counts first_id;
    Counts first_group;
    /// The whole launch: its global offset, global size and number of work-groups.
    Counts offset;
    Counts size;
    Counts groups;
    /// The work-items of this grid. If it `is_padded`, it has more threads than that.
    std::array<std::uint32_t, 3> items;
    std::uint32_t is_padded;
    std::uint32_t dimensions;
    /// The local size that was asked for. A kernel from an older bundle ends before this.
    std::array<std::uint32_t, 3> whole_group;
    /// The kernel sets this itself.
    std::uint32_t sub_group_size;
};

} // namespace kiln::cuda
