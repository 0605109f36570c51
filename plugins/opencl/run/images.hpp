#pragma once

#include "opencl/driver/context.hpp"
#include "opencl/run/memory.hpp"

#include <kiln/plugin/images.hpp>

namespace kiln::opencl {

struct Image final : plugin::Image {
    Image(OwnedMemory handle, const plugin::ImageRecord& record)
        : memory(std::move(handle)), extent(record.extent),
          size(record.format.pixel_size() * extent[0] * extent[1] * extent[2]) {
        if (record.kind == ImageKind::image1d_array) {
            std::swap(extent[1], extent[2]);
        }
    }

    Memory memory;
    /// As OpenCL counts it: the layers come right after the dimensions.
    std::array<std::size_t, 3> extent;
    /// In bytes.
    std::size_t size;
};

std::unique_ptr<plugin::Images> make_images(const Context& context);
std::unique_ptr<plugin::MoreImages> make_more_images(const Context& context);

} // namespace kiln::opencl
