#include "cuda/kernel.hpp"

#include "cuda/memory.hpp"

#include <algorithm>
#include <cstring>

namespace kiln::cuda {
namespace {

/// The most that any GPU takes as parameters.
constexpr std::size_t max_block_size = 32768;

} // namespace

Kernel::Kernel(const Context& context, CUmodule module, EntryPoint entry)
    : context_(context), entry_(std::move(entry)) {
    const Driver& driver = context.driver;
    context.check(driver.module_get_function(&function_, module, entry_.symbol.c_str()),
                  "cuModuleGetFunction");
    if (entry_.block_size() > max_block_size) {
        plugin::fail(ErrorCode::invalid_argument, "its parameters take more than 32 KiB");
    }
    const auto attribute = [&](CUfunction_attribute name) {
        int value = 0;
        context.check(driver.func_get_attribute(&value, name, function_), "cuFuncGetAttribute");
        return value;
    };
    const auto of_device = [&](CUdevice_attribute name) {
        return static_cast<std::size_t>(context.attribute(name));
    };

    // Shared memory above 48 KiB has to be asked for. Asking reserves nothing.
    const int own_shared = attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
    const int all_shared = context.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    if (all_shared > own_shared) {
        context.check(driver.func_set_attribute(function_,
                                                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                all_shared - own_shared),
                      "cuFuncSetAttribute");
    }

    limits_.max_group_size =
        static_cast<std::size_t>(attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
    limits_.preferred_group_size = std::min<std::size_t>(limits_.max_group_size, 256);
    limits_.group_multiple = of_device(CU_DEVICE_ATTRIBUTE_WARP_SIZE);
    limits_.max_groups = {of_device(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                          of_device(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                          of_device(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)};
    limits_.local_memory = static_cast<std::size_t>(own_shared);
    limits_.takes_shared_memory = true;
}

void Kernel::describe(plugin::KernelLimits& limits) const noexcept { limits = limits_; }

void Kernel::pack(const plugin::Launch& launch, std::byte* block) const {
    for (std::size_t index = 0; index < launch.argument_count; ++index) {
        const plugin::Argument& argument = launch.argument(index);
        const EntryPoint::Slot& slot = entry_.slots[index];
        if (argument.kind == plugin::Argument::Kind::memory && slot.size == sizeof(CUdeviceptr)) {
            const CUdeviceptr address =
                argument.memory != nullptr ? address_of(*argument.memory) : 0;
            std::memcpy(block + slot.offset, &address, sizeof address);
        } else if (argument.kind == plugin::Argument::Kind::value && argument.size == slot.size) {
            std::memcpy(block + slot.offset, argument.value, slot.size);
        } else {
            plugin::fail(ErrorCode::invalid_argument, "parameter " + std::to_string(index + 1) +
                                                          " takes a value of " +
                                                          std::to_string(slot.size) + " bytes");
        }
    }
}

CUresult Kernel::submit(CUstream stream, const plugin::Launch& launch, std::byte* block) const {
    // One packed block is a little quicker for the driver than a pointer to each argument.
    std::size_t size = entry_.block_size();
    std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER, block, CU_LAUNCH_PARAM_BUFFER_SIZE,
                               &size, CU_LAUNCH_PARAM_END};
    const auto narrow = [](std::size_t count) { return static_cast<unsigned>(count); };
    return context_.driver.launch_kernel(
        function_, narrow(launch.groups[0]), narrow(launch.groups[1]), narrow(launch.groups[2]),
        narrow(launch.local[0]), narrow(launch.local[1]), narrow(launch.local[2]),
        narrow(launch.shared_memory), stream, nullptr, size == 0 ? nullptr : extra.data());
}

plugin::Status Kernel::launch(CUstream stream, const plugin::Launch& launch) const noexcept {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the part in use is written
    alignas(16) std::array<std::byte, max_block_size> block;
    CUresult result = CUDA_SUCCESS;
    plugin::Status status = plugin::guard([&] {
        pack(launch, block.data());
        // Making the context current costs 4% of a launch, and drivers take it from the stream.
        result = submit(stream, launch, block.data());
        if (result != CUDA_ERROR_INVALID_CONTEXT && result != CUDA_ERROR_INVALID_HANDLE) {
            context_.check(result, "cuLaunchKernel");
        }
    });
    if (!status.ok() || result == CUDA_SUCCESS) {
        return status;
    }
    return context_.run(
        [&] { context_.check(submit(stream, launch, block.data()), "cuLaunchKernel"); });
}

} // namespace kiln::cuda
