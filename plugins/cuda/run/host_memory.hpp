#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/host_memory.hpp>

namespace kiln::cuda {

std::unique_ptr<plugin::PinnedMemory> make_pinned_memory(const Context& context);
std::unique_ptr<plugin::Pinning> make_pinning(const Context& context);

} // namespace kiln::cuda
