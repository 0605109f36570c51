#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/queue.hpp>

namespace kiln::cuda {

/// On a stream of its own, or on a `foreign` one that it never destroys. The context must be
/// current.
std::unique_ptr<plugin::Queue> make_queue(const Context& context,
                                          std::optional<CUstream> foreign = {});

/// Of a queue that `make_queue` made, and of its events.
CUstream stream_of(plugin::Queue& queue);
CUevent event_of(plugin::Event& event);

} // namespace kiln::cuda
