// Picks the work-group size when the user gives none. If groups must divide the range, it tries
// every combination of the range's divisors and keeps the best: for 1920 x 1080 on a GPU that
// prefers 256 work-items, 32 x 8.
#include "launch/group_size.hpp"

#include "device/device_state.hpp"

#include <algorithm>
#include <tuple>

namespace kiln::detail {
namespace {

/// The divisors of one count that could be a group's extent.
class Divisors {
public:
    Divisors(std::size_t count, std::size_t limit) {
        for (std::size_t divisor = 1; divisor <= std::min(count, limit) && size_ < values_.size();
             ++divisor) {
            if (count % divisor == 0) {
                values_[size_++] = divisor;
            }
        }
    }

    const std::size_t* begin() const { return values_.data(); }
    const std::size_t* end() const { return values_.data() + size_; }

private:
    /// Only the first `size_` are set.
    std::array<std::size_t, 256> values_;
    std::size_t size_ = 0;
};

std::size_t volume(const Counts& counts) { return counts[0] * counts[1] * counts[2]; }

std::size_t row_length(const plugin::KernelLimits& limits) {
    return std::max<std::size_t>(limits.group_multiple, 32);
}

/// Higher is better, in this order: the grid fits; the group is no larger than preferred; it fills
/// whole warps; it is large; its rows are a warp wide, for memory's sake, and no wider, so that
/// the group is compact.
auto merit(const plugin::KernelLimits& limits, const Counts& global, const Counts& local) {
    bool fits = true;
    for (std::size_t axis = 0; axis < global.size(); ++axis) {
        fits = fits && global[axis] / local[axis] <= limits.max_groups[axis];
    }
    const std::size_t size = volume(local);
    const std::size_t multiple = std::max<std::size_t>(limits.group_multiple, 1);
    const bool preferred = size <= limits.preferred_group_size;
    const bool whole = size % multiple == 0 && size * 4 >= limits.preferred_group_size;
    return std::tuple(fits, preferred, whole, preferred ? size : SIZE_MAX - size,
                      std::min(local[0], row_length(limits)), local[1]);
}

/// What `search` would find for most ranges of one dimension, with a few divisions instead of
/// hundreds: the largest divisor that is whole warps. 0 if there is none.
std::size_t whole_divisor(const KernelState& kernel, std::size_t count) {
    const plugin::KernelLimits& limits = kernel.limits;
    if (count > std::min<std::size_t>(limits.max_groups[0], UINT32_MAX)) {
        return 0;
    }
    // Dividing 32 bits is quicker.
    const auto items = static_cast<std::uint32_t>(count);
    const auto warp = static_cast<std::uint32_t>(limits.group_multiple);
    const auto most = static_cast<std::uint32_t>(std::min(
        {count, limits.preferred_group_size, kernel.device.info().limits.max_group_extent[0]}));
    for (std::uint32_t size = items % warp == 0 ? most - (most % warp) : 0;
         std::size_t{size} * 4 >= limits.preferred_group_size; size -= warp) {
        if (items % size == 0) {
            return size;
        }
    }
    return 0;
}

Counts search(const KernelState& kernel, const Counts& global) {
    const std::size_t limit = kernel.limits.max_group_size;
    const Counts& extent = kernel.device.info().limits.max_group_extent;
    const auto divisors = [&](std::size_t axis) {
        // More than the preferred size only helps where the number of groups is limited.
        const bool crowded = global[axis] > kernel.limits.max_groups[axis];
        return Divisors(
            global[axis],
            std::min(extent[axis], crowded ? limit : kernel.limits.preferred_group_size));
    };
    const Divisors xs = divisors(0);
    const Divisors ys = divisors(1);
    const Divisors zs = divisors(2);

    Counts best{1, 1, 1};
    auto best_merit = merit(kernel.limits, global, best);
    for (const std::size_t x : xs) {
        for (const std::size_t y : ys) {
            for (const std::size_t z : zs) {
                const Counts local{x, y, z};
                if (volume(local) > limit) {
                    break;
                }
                if (const auto own = merit(kernel.limits, global, local); own > best_merit) {
                    best = local;
                    best_merit = own;
                }
            }
        }
    }
    return best;
}

void warn_if_poor(const KernelState& kernel, const Counts& global, const Counts& local) {
    constexpr std::size_t negligible_items = 1024;
    constexpr std::size_t poor_size = 8;
    const bool poor = volume(local) < std::min(poor_size, kernel.limits.preferred_group_size) &&
                      volume(global) > negligible_items;
    if (poor && !kernel.warned_of_poor_group.exchange(true)) {
        kernel.device.logger().warn(
            "{}: a range of {} items only divides into groups of {}, which is slow; pad it with "
            "kiln::round_up, and guard the kernel against the ids beyond its data",
            describe_kernel(kernel.signature), volume(global), volume(local));
    }
}

/// The group that the device likes best, whatever is left over at the range's ends.
Counts ideal_group(const KernelState& kernel, const Counts& global) {
    const Counts& extent = kernel.device.info().limits.max_group_extent;
    const auto fit = [&](std::size_t axis, std::size_t others) {
        return std::min({global[axis], extent[axis], kernel.limits.preferred_group_size / others});
    };
    const std::size_t row = std::min(fit(0, 1), row_length(kernel.limits));
    const std::size_t y = fit(1, row);
    const std::size_t z = fit(2, row * y);
    const std::size_t widest = fit(0, y * z);
    return {widest == global[0] ? widest : widest / row * row, y, z};
}

/// Whether `search` would find the ideal group too.
bool is_unbeatable(const KernelState& kernel, const Counts& global, const Counts& ideal) {
    for (std::size_t axis = 0; axis < global.size(); ++axis) {
        if (global[axis] % ideal[axis] != 0 || global[axis] > kernel.limits.max_groups[axis]) {
            return false;
        }
    }
    return volume(ideal) == kernel.limits.preferred_group_size &&
           volume(ideal) <= kernel.limits.max_group_size;
}

} // namespace

Counts choose_group(const KernelState& kernel, const Counts& global) {
    const bool may_be_partial = volume(global) >= kernel.limits.partial_groups_from;
    if (kernel.limits.partial_groups_from == 0) {
        return ideal_group(kernel, global);
    }
    // Partial groups cost this backend a second launch, so a divisor that is nearly as good wins.
    // The shorter the launch, the less small groups cost it.
    constexpr std::size_t few_items = std::size_t{1} << 18U;
    const std::size_t allowed_loss = volume(global) <= few_items ? 4 : 2;
    if (volume(global) == global[0]) {
        const std::size_t size = whole_divisor(kernel, global[0]);
        if (size != 0 &&
            (!may_be_partial || size * allowed_loss >= kernel.limits.preferred_group_size)) {
            return {size, 1, 1};
        }
    }
    const Counts ideal = ideal_group(kernel, global);
    if (is_unbeatable(kernel, global, ideal)) {
        return ideal;
    }
    if (may_be_partial) {
        const Counts divisor = search(kernel, global);
        const bool is_large_enough = volume(divisor) * allowed_loss >= volume(ideal);
        const bool is_wide_enough = divisor[0] * 2 >= std::min(ideal[0], row_length(kernel.limits));
        return is_large_enough && is_wide_enough ? divisor : ideal;
    }
    const Counts local = search(kernel, global);
    if (kernel.limits.partial_groups_from == SIZE_MAX) {
        warn_if_poor(kernel, global, local);
    }
    return local;
}

} // namespace kiln::detail
