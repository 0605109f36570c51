// Loaded with LD_PRELOAD, this makes any OpenCL driver look like a weaker one. Variables say how:
//
//     WEAK_DRIVER_GROUP=12    no kernel takes larger groups, though the device says that it does
//     WEAK_DRIVER_GPU=1       every device is a GPU, for which the library uses larger groups
//     WEAK_DRIVER_TIMERS=1    every command is queued at 0, and each stage takes that many ns

#pragma GCC visibility push(default)
#include <CL/cl.h>
#pragma GCC visibility pop

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

namespace {

const char* setting(const char* name) {
    return std::getenv(name); // NOLINT(concurrency-mt-unsafe)
}

template <class Function> Function* original(const char* name) {
    return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t size, void* value,
                                size_t* needed) {
    const cl_int result = original<decltype(clGetKernelWorkGroupInfo)>(__func__)(
        kernel, device, what, size, value, needed);
    const char* const limit = setting("WEAK_DRIVER_GROUP");
    if (what == CL_KERNEL_WORK_GROUP_SIZE && value != nullptr && limit != nullptr) {
        auto& items = *static_cast<size_t*>(value);
        items = std::min<size_t>(items, std::strtoul(limit, nullptr, 10));
    }
    return result;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void* value,
                       size_t* needed) {
    const cl_int result =
        original<decltype(clGetDeviceInfo)>(__func__)(device, what, size, value, needed);
    if (what == CL_DEVICE_TYPE && value != nullptr && setting("WEAK_DRIVER_GPU") != nullptr) {
        *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
    }
    return result;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t size, void* value,
                               size_t* needed) {
    const cl_int result =
        original<decltype(clGetEventProfilingInfo)>(__func__)(event, what, size, value, needed);
    if (const char* const step = setting("WEAK_DRIVER_TIMERS");
        step != nullptr && value != nullptr) {
        *static_cast<cl_ulong*>(value) =
            (what - CL_PROFILING_COMMAND_QUEUED) * std::strtoul(step, nullptr, 10);
    }
    return result;
}

// NOLINTEND(readability-identifier-naming)
