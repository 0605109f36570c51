// An image as a kernel receives it.
#pragma once

#include "images/sampler.cuh"

// A CUDA texture has its sampler built in, so an image comes with one texture for each way of
// sampling it; see ImageHandles on the host.
struct ImageData {
    struct Textures {
        ulong nearest, linear;
    };
    Textures edge, border, normalized_edge, normalized_border, repeat, mirror;
    ulong surface;
    int width, height, depth;
    int channel_order, channel_type;
    int has_alpha;
    int channels, channel_size;
    // A buffer image has these instead of textures and a surface.
    char* pixels;
};
