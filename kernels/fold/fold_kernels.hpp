#pragma once

#include "building_blocks/group_limit.hpp"

#include <kiln/algorithms/fold.hpp>

#include <bit>

namespace kiln::algorithms::detail {

/// The sizes by which fold.cl divides its work. That file explains "pack", "row" and "chunk".
struct FoldLayout {
    FoldLayout(const Device& device, Type accumulator, std::size_t max_group)
        : is_cpu(device.type() == DeviceType::cpu), group(is_cpu ? 1 : std::bit_floor(max_group)),
          lanes(group >= 32 && device.info().vendor.starts_with("NVIDIA") ? 32 : 1),
          scans_in_one_pass(lanes == 32 && accumulator.size <= 4) {
        const std::size_t size = accumulator.size;
        // A pack has 16 bytes on a GPU and 64 on a CPU. A chunk needs at least two elements, or no
        // level would be smaller than the one before.
        const std::size_t pack_bytes = is_cpu ? 64 : 16;
        const std::size_t min_pack = lanes == 1 ? 2 : 1;
        pack = std::clamp<std::size_t>(pack_bytes / size, min_pack, 16);
        // On a GPU an item holds up to 128 bytes, in at most 32 registers.
        const std::size_t held = is_cpu ? 64 : std::min<std::size_t>(128, 32 * size);
        rows = std::max<std::size_t>(held / (pack * size), 1);
    }

    /// The elements in a chunk.
    std::size_t chunk() const { return lanes * pack * rows; }

    bool is_cpu;
    /// The work-items in a work-group, and in a warp.
    std::size_t group;
    std::size_t lanes;
    bool scans_in_one_pass;
    /// The elements in a pack, and the rows in a chunk.
    std::size_t pack = 0;
    std::size_t rows = 0;
};

/// The kernels of fold.cl for one type of input.
struct FoldKernels {
    Type input;
    Kernel totals;
    Kernel exclusive_scan;
    Kernel inclusive_scan;

    /// Whether all three can run in work-groups of this size. If not, `limit` is lowered.
    bool fit(GroupLimit& limit, std::size_t group) const {
        return limit.admits(totals, group) && limit.admits(exclusive_scan, group) &&
               limit.admits(inclusive_scan, group);
    }
};

/// The type that a start value is passed in. An argument of one byte crashes Mesa's Rusticl.
constexpr Type start_type(Type accumulator) {
    return accumulator.size == 1 ? type_of<std::uint32_t> : accumulator;
}

/// A start value as the kernels take it.
struct FoldStart {
    std::uint32_t is_given;
    Argument value;
};

/// Builds fold.cl to read elements of the type `input`, and combine them as `accumulator`.
FoldKernels build_fold(const Device& device, const FoldLayout& layout, Type input, Type accumulator,
                       const Operation& operation);

} // namespace kiln::algorithms::detail
