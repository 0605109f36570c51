#pragma once

#include <kiln/detail/handle.hpp>
#include <kiln/export.hpp>

#include <chrono>

namespace kiln {

namespace detail {
struct EventState;
}

/// A point in a queue, reached when all the work queued before it has finished, and the
/// callbacks that `Queue::then` was given before it have returned.
class KILN_EXPORT Event : public detail::Handle<const detail::EventState> {
public:
    /// Whether the point has been reached. Does not wait.
    bool done() const;
    /// Blocks until the point is reached. Throws what one of those callbacks threw.
    void wait() const;
};

/// The device's time from `start` to `end`; waits for both. They must be of the same device.
KILN_EXPORT std::chrono::duration<double> elapsed(const Event& start, const Event& end);

} // namespace kiln
