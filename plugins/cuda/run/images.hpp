#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/images.hpp>
#include <kiln/sampler.hpp>

namespace kiln::cuda {

/// What a kernel gets for an image; see Image in compiler/device/images/image.cuh.
struct ImageHandles {
    /// Nearest and linear, for each of clamping to the edge and to the border; then with normalised
    /// coordinates the same two, repeating and mirroring.
    std::array<CUtexObject, 12> textures;
    CUsurfObject surface;
    std::array<int, 3> extent;
    /// OpenCL C's constants.
    int channel_order;
    int channel_type;
    int has_alpha;
};

const ImageHandles& handles_of(const plugin::Image& image);

std::unique_ptr<plugin::Images> make_images(const Context& context);

} // namespace kiln::cuda
