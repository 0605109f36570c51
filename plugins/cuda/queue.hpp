#pragma once

#include "cuda/context.hpp"

#include <kiln/plugin/queue.hpp>

namespace kiln::cuda {

/// A new stream. The context must be current.
std::unique_ptr<plugin::Queue> make_queue(const Context& context);

/// Of a queue that `make_queue` made.
CUstream stream_of(plugin::Queue& queue);

} // namespace kiln::cuda
