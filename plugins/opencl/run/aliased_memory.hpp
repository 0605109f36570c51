// Buffers whose slices are no sub-buffers, for a CPU driver that can't be trusted with those; see
// Quirks::races_on_sub_buffers. Kiln allocates the bytes itself, and the buffer and each slice are
// separate OpenCL buffers that use them in place. OpenCL doesn't promise that such buffers see each
// other's writes, but they do with a driver that never copies them.
#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/memory.hpp>

namespace kiln::opencl {

/// Throws a Failure.
std::unique_ptr<plugin::Memory> allocate_aliased(const Context& context, std::size_t size);

} // namespace kiln::opencl
