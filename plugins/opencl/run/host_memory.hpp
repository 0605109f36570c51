#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/host_memory.hpp>

namespace kiln::opencl {

std::unique_ptr<plugin::PinnedMemory> make_pinned_memory(const Context& context);
std::unique_ptr<plugin::Pinning> make_pinning(const Context& context);
std::unique_ptr<plugin::MappedMemory> make_mapped_memory();

} // namespace kiln::opencl
