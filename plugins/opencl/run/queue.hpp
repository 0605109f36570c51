#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/queue.hpp>

namespace kiln::opencl {

std::unique_ptr<plugin::Queue> make_queue(const Context& context);
std::unique_ptr<plugin::Queue> make_queue(const Context& context, OwnedQueue handle);

/// Of a queue that `make_queue` made, and of its events.
CommandQueue& command_queue_of(plugin::Queue& queue);
cl_event event_of(plugin::Event& event);

} // namespace kiln::opencl
