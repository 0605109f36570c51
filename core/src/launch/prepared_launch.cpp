#include "launch/prepared_launch.hpp"

#include "launch/argument_binder.hpp"
#include "launch/launch_shape.hpp"
#include "memory/image_state.hpp"

namespace kiln::detail {

PreparedLaunch::PreparedLaunch(DeviceState& device, Kernel kernel, const Range& range,
                               std::vector<Argument> arguments)
    : kernel_(std::move(kernel)), range_(range), arguments_(std::move(arguments)),
      slots_(arguments_.size()), bound_(arguments_.size()) {
    const KernelState& code = state_of(kernel_);
    check_call(code, device, arguments_.size());
    ArgumentBinder binder(code, nullptr);
    for (std::size_t index = 0; index < arguments_.size(); ++index) {
        binder.bind(index, arguments_[index].view(), slots_[index], bound_[index]);
        if (const BufferState* const buffer = buffer_of(arguments_[index].view())) {
            allocations_.push_back(buffer->allocation.get());
        } else if (const Image image = arguments_[index].image(); image && state_of(image).buffer) {
            allocations_.push_back(state_of(state_of(image).buffer).allocation.get());
        }
    }
    launch_.argument_count = bound_.size();
    launch_.arguments = bound_.data();
    has_items_ = shape_launch(code, range, binder.local_bytes(), launch_);
    needs_detour_ = binder.needs_detour();
}

PreparedLaunch PreparedLaunch::with_argument(std::size_t index, const Argument& argument) const {
    const KernelState& code = state_of(kernel_);
    if (index >= arguments_.size()) {
        raise(ErrorCode::invalid_argument, "{} has no argument {}: it has {}, counted from 0",
              describe_kernel(code.signature), index, arguments_.size());
    }
    std::vector<Argument> changed = arguments_;
    changed[index] = argument;
    return {code.device, kernel_, range_, std::move(changed)};
}

plugin::Kernel& PreparedLaunch::kernel() const { return *state_of(kernel_).kernel; }

void PreparedLaunch::submit(const Queue& handle, const QueueState& queue) const {
    if (needs_detour_) {
        handle.launch(kernel_, range_, arguments_);
    } else if (has_items_) {
        queue.launch(state_of(kernel_), launch_);
    }
}

} // namespace kiln::detail
