// An image as a kernel receives it.
#pragma once

#include "types/scalars.cuh"

// A CUDA texture has its sampler built in, so an image comes with one texture for each way of
// sampling it; see ImageHandles on the host.
template <int dimensions> struct Image {
    struct Textures {
        ulong nearest, linear;
    };
    Textures edge, border, normalized_edge, normalized_border, repeat, mirror;
    ulong surface;
    int width, height, depth;
    int channel_order, channel_type;
    int has_alpha;
};
