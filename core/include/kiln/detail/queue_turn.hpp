#pragma once

#include <kiln/queue.hpp>

namespace kiln::detail {

/// Locks a queue: while this lives, no other thread queues work on it, so that several calls stay
/// together. Holding this lock is called having the queue's "turn". It is recursive.
class KILN_EXPORT QueueTurn {
public:
    /// Does nothing for an empty handle. The queue must outlive this.
    explicit QueueTurn(const Queue& queue);
    QueueTurn(const QueueTurn&) = delete;
    QueueTurn& operator=(const QueueTurn&) = delete;
    ~QueueTurn();

private:
    const QueueState* queue_;
};

} // namespace kiln::detail
