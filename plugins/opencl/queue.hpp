#pragma once

#include "opencl/context.hpp"

#include <kiln/plugin/queue.hpp>

namespace kiln::opencl {

/// Queues of one device should have different `lane`s; see Kernel::enqueue.
std::unique_ptr<plugin::Queue> make_queue(const Context& context, std::size_t lane);

/// Of a queue that `make_queue` made.
cl_command_queue command_queue_of(plugin::Queue& queue);

} // namespace kiln::opencl
