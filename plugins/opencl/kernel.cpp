#include "opencl/kernel.hpp"

#include "opencl/memory.hpp"

#include <algorithm>
#include <cstring>

namespace kiln::opencl {

Kernel::Kernel(const Context& context, cl_program program, std::string name)
    : program_(program), name_(std::move(name)) {
    create_handle(instances_.front());
    const auto ask = [&]<class Value>(cl_kernel_work_group_info what, Value& value) {
        value = query<Value>(clGetKernelWorkGroupInfo, instances_.front().handle.get(),
                             context.device, what);
    };
    cl_ulong local_memory = 0;
    ask(CL_KERNEL_LOCAL_MEM_SIZE, local_memory);
    ask(CL_KERNEL_WORK_GROUP_SIZE, limits_.max_group_size);
    ask(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, limits_.group_multiple);
    ask(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, limits_.required_group);
    limits_.local_memory = local_memory;
    limits_.preferred_group_size = std::min<std::size_t>(limits_.max_group_size, 256);
    limits_.takes_offset = true;
    if (context.quirks.understates_group_size()) {
        limits_.max_group_size =
            device_info<std::size_t>(context.device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    }
}

void Kernel::describe(plugin::KernelLimits& limits) const noexcept { limits = limits_; }

void Kernel::create_handle(Instance& instance) const {
    auto handle = create<OwnedKernel>(clCreateKernel, "clCreateKernel", program_, name_.c_str());
    instance.settings.resize(
        query<cl_uint>(clGetKernelInfo, handle.get(), cl_kernel_info{CL_KERNEL_NUM_ARGS}));
    instance.handle = std::move(handle);
}

Kernel::Instance& Kernel::lock_instance(std::size_t lane) {
    for (std::size_t step = 0; step < instances_.size(); ++step) {
        Instance& instance = instances_[(lane + step) % instances_.size()];
        if (instance.mutex.try_lock()) {
            return instance;
        }
    }
    Instance& instance = instances_[lane % instances_.size()];
    instance.mutex.lock();
    return instance;
}

void Kernel::set_argument(Instance& instance, cl_uint index, const plugin::Argument& argument) {
    Setting wanted{.valid = true, .size = argument.size};
    const void* value = argument.value;
    cl_mem memory = nullptr;
    if (argument.kind == plugin::Argument::Kind::memory) {
        if (const auto* const buffer = static_cast<const Memory*>(argument.memory)) {
            memory = buffer->handle();
            wanted.bits[0] = buffer->id();
        }
        wanted.size = sizeof(cl_mem);
        value = static_cast<const void*>(&memory);
    } else if (value != nullptr) {
        wanted.valid = argument.size <= sizeof wanted.bits;
        std::memcpy(wanted.bits.data(), value, std::min(argument.size, sizeof wanted.bits));
    }

    Setting& current = instance.settings.at(index);
    if (!wanted.valid || wanted != current) {
        current.valid = false;
        check(clSetKernelArg(instance.handle.get(), index, wanted.size, value), "clSetKernelArg");
        current = wanted;
    }
}

plugin::Status Kernel::enqueue(cl_command_queue queue, std::size_t lane,
                               const plugin::Launch& launch) noexcept {
    return plugin::guard([&] {
        Instance& instance = lock_instance(lane);
        const std::lock_guard lock(instance.mutex, std::adopt_lock);
        if (!instance.handle) {
            create_handle(instance);
        }
        for (cl_uint index = 0; index < launch.argument_count; ++index) {
            set_argument(instance, index, launch.argument(index));
        }
        const bool has_offset = launch.offset != std::array<std::size_t, 3>{};
        const cl_int result = clEnqueueNDRangeKernel(
            queue, instance.handle.get(), static_cast<cl_uint>(launch.dimensions),
            has_offset ? launch.offset.data() : nullptr, launch.global.data(), launch.local.data(),
            0, nullptr, nullptr);
        check(result, "clEnqueueNDRangeKernel");
    });
}

} // namespace kiln::opencl
