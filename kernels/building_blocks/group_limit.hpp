#pragma once

#include <kiln/device.hpp>

#include <algorithm>

namespace kiln::algorithms::detail {

/// Finds a size of group that a kernel can run with. A kernel's limit may be far below its
/// device's, and is only known once it is built. So one whose code depends on the size is built
/// until it fits:
///
///     GroupLimit limit(device);
///     do {
///         group = limit.at_most(256);
///         kernel = build(group);
///     } while (!limit.admits(kernel, group));
class GroupLimit {
public:
    explicit GroupLimit(const Device& device)
        : items_(std::min(device.limits().max_group_size, device.limits().max_group_extent[0])) {}

    std::size_t at_most(std::size_t wanted) const { return std::min(items_, wanted); }

    /// Whether `kernel` takes groups of so many items. If not, its limit holds from now on.
    bool admits(const Kernel& kernel, std::size_t group) {
        if (group <= kernel.max_group_size()) {
            return true;
        }
        items_ = kernel.max_group_size();
        return false;
    }

private:
    std::size_t items_;
};

/// The size of group for a kernel that works with any.
inline std::size_t group_for(const Device& device, const Kernel& kernel, std::size_t wanted) {
    return GroupLimit(device).at_most(std::min(wanted, kernel.max_group_size()));
}

} // namespace kiln::algorithms::detail
