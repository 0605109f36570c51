#pragma once

#include "building_blocks/group_limit.hpp"
#include "fft/shape.hpp"

#include <kiln/device_info.hpp>

namespace kiln::algorithms::detail {

/// How one pass of fft.cl divides its work.
struct PassLayout {
    struct Radix {
        std::size_t high;
        std::size_t low;
        std::size_t value() const { return high * low; }
    };

    std::size_t length = 0;
    /// One for each stage.
    std::vector<Radix> radices{};
    /// Of one transform.
    std::size_t items = 0;
    /// Of one group.
    std::size_t transforms = 0;
    /// In local memory, in elements: after each butterfly of the first stage, and from one
    /// transform to the next.
    std::size_t gap = 0;
    std::size_t pitch = 0;

    std::size_t group() const { return items * transforms; }
};

/// Whether a length has no prime factor that is too large for a butterfly.
bool is_smooth(std::size_t length);

/// A smooth length of at least `least` that transforms quickly.
std::size_t smooth_from(std::size_t least);

/// The fewest passes that transform an axis of smooth length. Throws DeviceError if none fits the
/// device.
std::vector<PassLayout> plan_passes(Axis axis, const DeviceLimits& limits, GroupLimit group_limit,
                                    std::size_t element_size);

} // namespace kiln::algorithms::detail
