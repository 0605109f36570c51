#pragma once

#include "opencl/context.hpp"

#include <atomic>
#include <mutex>
#include <shared_mutex>

namespace kiln::opencl {

/// An in-order queue that has profiling only from when an event needs it. With NVIDIA's driver,
/// profiling adds 7 us to each transfer that waits, and 2% to a launch.
class CommandQueue {
public:
    /// Stands for the handle, and keeps that from being replaced.
    struct Use {
        std::shared_lock<std::shared_mutex> lock;
        cl_command_queue handle;

        operator cl_command_queue() const noexcept { return handle; }
    };

    explicit CommandQueue(const Context& context);
    /// Another's queue is never replaced.
    explicit CommandQueue(OwnedQueue foreign) : last_(std::move(foreign)), is_settled_(true) {}

    Use use() noexcept;
    /// The handle from now on. It runs its work after all that was queued so far.
    cl_command_queue with_profiling();

private:
    const Context* context_ = nullptr;
    OwnedQueue first_;
    OwnedQueue last_;
    std::atomic<bool> is_settled_ = false;
    std::shared_mutex uses_;
    /// Held by who waits to replace the handle, so that new uses can't keep them waiting.
    std::mutex turn_;
};

} // namespace kiln::opencl
