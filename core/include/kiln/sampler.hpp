#pragma once

#include <cstdint>

namespace kiln {

/// What a read outside an image gives, as in OpenCL. `clamp` gives the border colour. The last two
/// need normalised coordinates.
enum class Addressing : std::uint8_t { none, clamp_to_edge, clamp, repeat, mirrored_repeat };

/// Whether a read takes the nearest pixel, or interpolates between its neighbours.
enum class Filter : std::uint8_t { nearest, linear };

/// The argument for a `sampler_t` parameter. Plugins share this struct, so it never gains a member.
struct Sampler {
    /// Whether coordinates run from 0 to 1, instead of counting pixels.
    bool normalized = false;
    Addressing addressing = Addressing::clamp_to_edge;
    Filter filter = Filter::nearest;
};

} // namespace kiln
