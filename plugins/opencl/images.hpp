#pragma once

#include "opencl/context.hpp"
#include "opencl/memory.hpp"

#include <kiln/plugin/images.hpp>

namespace kiln::opencl {

struct Image final : plugin::Image {
    Image(OwnedMemory handle, const std::array<std::size_t, 3>& counts)
        : memory(std::move(handle)), extent(counts) {}

    Memory memory;
    std::array<std::size_t, 3> extent;
};

std::unique_ptr<plugin::Images> make_images(const Context& context);

} // namespace kiln::opencl
