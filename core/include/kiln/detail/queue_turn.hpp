#pragma once

#include <kiln/queue.hpp>

#include <mutex>

namespace kiln::detail {

/// While the result lives, no other thread queues work on `queue`, so that several calls stay
/// together. A thread that has the turn may take it again.
[[nodiscard]] KILN_EXPORT std::unique_lock<std::recursive_mutex> take_turn(const Queue& queue);

} // namespace kiln::detail
