#pragma once

#include "cuda/driver/context.hpp"

#include <kiln/plugin/queue.hpp>

namespace kiln::cuda {

/// A queue on a new stream, or on the application's `foreign` one, which it never destroys. The
/// context must be current.
std::unique_ptr<plugin::Queue> make_queue(const Context& context,
                                          std::optional<CUstream> foreign = {});

/// `queue` must come from `make_queue`.
CUstream stream_of(plugin::Queue& queue);

} // namespace kiln::cuda
