#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/images.hpp>
#include <kiln/sampler.hpp>

namespace kiln::cuda {

/// What a kernel gets for an image. Its layout must match ImageData in
/// compiler/device/cuda/image.cuh.
struct ImageHandles {
    /// OpenCL passes the sampler by itself, but a CUDA texture has one built in, so there is a
    /// texture for each. Even ones filter to the nearest pixel, and odd ones linearly:
    ///
    ///     0 to 3    coordinates in pixels:    clamp to the edge, to the border
    ///     4 to 11   normalised coordinates:   the same two, repeat, mirror
    std::array<CUtexObject, 12> textures;
    /// For writing.
    CUsurfObject surface;
    std::array<int, 3> extent;
    /// OpenCL C's constants.
    int channel_order;
    int channel_type;
    int has_alpha;
    /// A kernel from an older bundle ends before these.
    int channels;
    int channel_size;
    /// A buffer image has these instead of textures and a surface.
    CUdeviceptr pixels;
};

const ImageHandles& handles_of(const plugin::Image& image);
CUarray array_of(const plugin::Image& image);

std::unique_ptr<plugin::Images> make_images(const Context& context);

std::unique_ptr<plugin::MoreImages> make_more_images(const Context& context);

} // namespace kiln::cuda
