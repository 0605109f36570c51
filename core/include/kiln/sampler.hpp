#pragma once

#include <cstdint>

namespace kiln {

/// What lies outside an image. `clamp` gives the border colour. The last two need normalised
/// coordinates.
enum class Addressing : std::uint8_t { none, clamp_to_edge, clamp, repeat, mirrored_repeat };

enum class Filter : std::uint8_t { nearest, linear };

/// The argument for a `sampler_t` parameter. This struct never grows.
struct Sampler {
    /// Whether coordinates run from 0 to 1, instead of counting pixels.
    bool normalized = false;
    Addressing addressing = Addressing::clamp_to_edge;
    Filter filter = Filter::nearest;
};

} // namespace kiln
