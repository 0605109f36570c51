#pragma once

#include <kiln/queue.hpp>

#include <mutex>

namespace kiln::detail {

/// Locks `queue`: while the result lives, no other thread queues work on it, so that several calls
/// stay together. Holding this lock is called having the queue's "turn". It is recursive.
[[nodiscard]] KILN_EXPORT std::unique_lock<std::recursive_mutex> take_turn(const Queue& queue);

} // namespace kiln::detail
