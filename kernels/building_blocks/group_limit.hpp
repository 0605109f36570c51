#pragma once

#include <kiln/device.hpp>

#include <algorithm>

namespace kiln::algorithms::detail {

/// Finds a work-group size that a kernel can run with. A kernel's limit may be far below its
/// device's, and is only known once it is built. So a kernel whose code depends on the size is
/// rebuilt until it fits:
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

    /// Whether `kernel` can run in work-groups of this size. If not, lowers this limit to the
    /// kernel's.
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

/// The largest work-group size up to `wanted`, for a kernel whose code doesn't depend on it.
inline std::size_t group_for(const Device& device, const Kernel& kernel, std::size_t wanted) {
    return GroupLimit(device).at_most(std::min(wanted, kernel.max_group_size()));
}

} // namespace kiln::algorithms::detail
