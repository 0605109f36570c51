#pragma once

#include "opencl/driver/quirks.hpp"
#include "opencl/driver/timeline.hpp"

#include <atomic>
#include <mutex>

namespace kiln::opencl {

struct Context;

/// An in-order queue that has profiling only from when an event needs it. With NVIDIA's driver,
/// profiling adds 7 us to each transfer that waits, and 2% to a launch.
///
/// All functions throw a Failure.
class CommandQueue {
public:
    explicit CommandQueue(const Context& context);
    /// Another's queue is never replaced.
    CommandQueue(const Context& context, OwnedQueue foreign);

    /// Queues one command, and has the driver start it. `command` is given the queue's handle and
    /// the place for the command's event, and returns the result of `call`.
    template <class Command> void enqueue(const char* call, const Command& command) {
        const std::lock_guard lock(mutex_);
        cl_event event = nullptr;
        check(command(handle_.load(), wants_event() ? &event : nullptr), call);
        timeline_.add_command(OwnedEvent(event));
        if (!quirks_.starts_work_unflushed()) {
            // Else a driver may hold the command back until somebody waits for it.
            flush();
        }
    }

    /// The same for a command that returns when it is complete.
    template <class Command> void enqueue_blocking(const char* call, const Command& command) {
        std::unique_lock lock(mutex_);
        cl_event event = nullptr;
        cl_event* const place = wants_event() ? &event : nullptr;
        // Once the handle stays what it is, `mark` needn't wait for the command.
        const bool lets_go = profiled_ != nullptr;
        if (lets_go) {
            lock.unlock();
        }
        check(command(handle_.load(), place), call);
        if (lets_go) {
            lock.lock();
        }
        timeline_.add_command(OwnedEvent(event));
    }

    /// A point behind all that was queued so far.
    Point mark();
    void finish() const;
    /// The handle from now on, for other code to queue work of its own.
    cl_command_queue share();

private:
    bool wants_event() const noexcept {
        return is_timed_ && (timeline_.is_at_marker() || !quirks_.has_costly_events());
    }
    void start_profiling();
    void flush() const;

    const Context& context_;
    const Quirks& quirks_;
    std::mutex mutex_;
    OwnedQueue plain_;
    OwnedQueue profiled_;
    /// The later of those two.
    std::atomic<cl_command_queue> handle_;
    /// Whether commands get events. They don't where other code may queue work, which only markers
    /// can time.
    bool is_timed_ = false;
    Timeline timeline_;
};

} // namespace kiln::opencl
