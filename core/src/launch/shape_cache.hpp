#pragma once

#include "launch/launch_shape.hpp"

namespace kiln::detail {

/// Programs launch the same few shapes again and again, and checking one is half of what a launch
/// costs. Each thread keeps one of these.
class ShapeCache {
public:
    /// The checked shape, which is good until the next call; null for an empty range.
    plugin::Launch* find(const KernelState& kernel, const Range& range,
                         std::size_t local_arguments) {
        constexpr std::uint64_t spread = 0x9E3779B97F4A7C15;
        const std::uint64_t hash =
            (kernel.id + (range.global[0] * 31) + (range.global[1] * 61)) * spread;
        Entry& entry = entries_[hash >> (64 - slot_bits)];
        if (entry.kernel_id != kernel.id || entry.range != range ||
            entry.local_arguments != local_arguments) [[unlikely]] {
            return replace(entry, kernel, range, local_arguments);
        }
        return &entry.launch;
    }

private:
    static constexpr unsigned slot_bits = 6;

    struct Entry {
        std::uint64_t kernel_id = 0;
        Range range{};
        std::size_t local_arguments = 0;
        plugin::Launch launch{};
    };

    [[gnu::noinline]] static plugin::Launch* replace(Entry& entry, const KernelState& kernel,
                                                     const Range& range,
                                                     std::size_t local_arguments) {
        plugin::Launch launch;
        if (!shape_launch(kernel, range, local_arguments, launch)) {
            return nullptr;
        }
        entry = {kernel.id, range, local_arguments, launch};
        return &entry.launch;
    }

    std::array<Entry, std::size_t{1} << slot_bits> entries_{};
};

} // namespace kiln::detail
