#include "opencl/command_queue.hpp"

namespace kiln::opencl {
namespace {

OwnedQueue create_queue(const Context& context, cl_command_queue_properties properties) {
    return create<OwnedQueue>(clCreateCommandQueue, "clCreateCommandQueue", context.handle.get(),
                              context.device, properties);
}

} // namespace

CommandQueue::CommandQueue(const Context& context)
    : context_(&context), first_(create_queue(context, 0)) {}

CommandQueue::Use CommandQueue::use() noexcept {
    if (!is_settled_) {
        const std::lock_guard turn(turn_);
        if (!is_settled_) {
            return {std::shared_lock(uses_), first_.get()};
        }
    }
    return {{}, last_.get()};
}

cl_command_queue CommandQueue::with_profiling() {
    if (is_settled_) {
        return last_.get();
    }
    const std::lock_guard turn(turn_);
    if (!is_settled_) {
        const std::lock_guard no_uses(uses_);
        last_ = create_queue(*context_, CL_QUEUE_PROFILING_ENABLE);
        cl_event marker = nullptr;
        check(clEnqueueMarkerWithWaitList(first_.get(), 0, nullptr, &marker),
              "clEnqueueMarkerWithWaitList");
        const OwnedEvent owner(marker);
        check(clFlush(first_.get()), "clFlush");
        check(clEnqueueBarrierWithWaitList(last_.get(), 1, &marker, nullptr),
              "clEnqueueBarrierWithWaitList");
        is_settled_ = true;
    }
    return last_.get();
}

} // namespace kiln::opencl
