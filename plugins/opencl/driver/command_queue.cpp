#include "opencl/driver/command_queue.hpp"

#include "opencl/driver/context.hpp"

namespace kiln::opencl {
namespace {

OwnedQueue create_queue(const Context& context, cl_command_queue_properties properties) {
    return create<OwnedQueue>(clCreateCommandQueue, "clCreateCommandQueue", context.handle.get(),
                              context.device, properties);
}

OwnedEvent flushed_marker(cl_command_queue queue) {
    cl_event event = nullptr;
    check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event), "clEnqueueMarkerWithWaitList");
    OwnedEvent marker(event);
    check(clFlush(queue), "clFlush");
    return marker;
}

} // namespace

CommandQueue::CommandQueue(const Context& context)
    : context_(context), quirks_(context.quirks), plain_(create_queue(context, 0)),
      handle_(plain_.get()) {}

CommandQueue::CommandQueue(const Context& context, OwnedQueue foreign)
    : context_(context), quirks_(context.quirks), profiled_(std::move(foreign)),
      handle_(profiled_.get()) {}

/// Moves to a new queue, which runs its work after all that was queued so far.
void CommandQueue::start_profiling() {
    if (profiled_) {
        return;
    }
    OwnedQueue next = create_queue(context_, CL_QUEUE_PROFILING_ENABLE);
    const OwnedEvent marker = flushed_marker(plain_.get());
    cl_event end_of_plain = marker.get();
    check(clEnqueueBarrierWithWaitList(next.get(), 1, &end_of_plain, nullptr),
          "clEnqueueBarrierWithWaitList");
    profiled_ = std::move(next);
    handle_ = profiled_.get();
    is_timed_ = true;
}

void CommandQueue::flush() const {
    if (const cl_int result = clFlush(handle_); result != CL_SUCCESS) {
        // Never `out_of_memory`: the command is queued, so the core must not repeat it.
        plugin::fail(ErrorCode::driver_failure, failure_of(result, "clFlush").message, result);
    }
}

Point CommandQueue::mark() {
    const std::lock_guard lock(mutex_);
    start_profiling();
    return timeline_.add_marker(flushed_marker(handle_));
}

void CommandQueue::finish() const {
    if (quirks_.finishes_early()) {
        const OwnedEvent marker = flushed_marker(handle_);
        cl_event end = marker.get();
        check(clWaitForEvents(1, &end), "clWaitForEvents");
    }
    check(clFinish(handle_), "clFinish");
}

cl_command_queue CommandQueue::share() {
    const std::lock_guard lock(mutex_);
    start_profiling();
    is_timed_ = false;
    timeline_.add_command(nullptr);
    return handle_;
}

} // namespace kiln::opencl
