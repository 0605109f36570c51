// Plans an FFT by factoring its length twice. First into "passes": launches of fft.cl, each short
// enough for a work-group's local memory. Then each pass into "stages" of butterflies, each small
// enough for a work-item's registers. For example, a length of 65536 may become
//
//     2 passes of 256, each with 2 stages of radix 16
#pragma once

#include "fft/shape.hpp"
#include "plans/hardware.hpp"

namespace kiln::algorithms::detail {

/// How one pass of fft.cl divides its work.
struct PassLayout {
    /// The size of a stage's butterfly, as the two factors in which it is computed.
    struct Radix {
        std::size_t high;
        std::size_t low;
        std::size_t value() const { return high * low; }
    };

    /// The elements in each of the pass's transforms.
    std::size_t length = 0;
    /// One for each stage.
    std::vector<Radix> radices{};
    /// The work-items that share one transform.
    std::size_t items = 0;
    /// The transforms that one work-group does.
    std::size_t transforms = 0;
    /// The unused elements in local memory after each butterfly of the first stage.
    std::size_t gap = 0;
    /// The elements in local memory from the start of one transform to the next.
    std::size_t pitch = 0;

    std::size_t group() const { return items * transforms; }
};

/// The largest butterfly that fits in a work-item's registers.
std::size_t max_radix(const Hardware& hardware, std::size_t element_size);

/// Whether a length is a product of radices up to `largest`.
bool is_smooth(std::size_t length, std::size_t largest);

/// A smooth length of at least `least` that transforms quickly.
std::size_t smooth_from(std::size_t least);

/// The fewest passes that transform an axis of smooth length. Throws DeviceError if none fits the
/// device.
std::vector<PassLayout> plan_passes(Axis axis, const Hardware& hardware, std::size_t element_size);

} // namespace kiln::algorithms::detail
