// The OpenCL API with checked results and owned handles:
//
//     auto kernel = create<OwnedKernel>(clCreateKernel, "clCreateKernel", program, "saxpy");
//     auto name = device_info<std::string>(device, CL_DEVICE_NAME);
//
// `check`, `create` and the queries throw a Failure.
#pragma once

#include <kiln/plugin/status.hpp>

#include <CL/cl.h>

#include <memory>
#include <string>
#include <type_traits>

namespace kiln::opencl {

/// `call` names the function that gave `result`.
plugin::Failure failure_of(cl_int result, const char* call);
[[noreturn, gnu::cold, gnu::noinline]] void throw_failure_of(cl_int result, const char* call);

/// Every OpenCL call's result goes through one of these two.
inline plugin::Status status_of(cl_int result, const char* call) {
    return result == CL_SUCCESS ? plugin::Status() : failure_of(result, call);
}

inline void check(cl_int result, const char* call) {
    if (result != CL_SUCCESS) [[unlikely]] {
        throw_failure_of(result, call);
    }
}

template <auto Release> struct Releaser {
    template <class Handle> void operator()(Handle handle) const { Release(handle); }
};

template <class Handle, auto Release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Release>>;

using OwnedContext = Owned<cl_context, clReleaseContext>;
using OwnedQueue = Owned<cl_command_queue, clReleaseCommandQueue>;
using OwnedMemory = Owned<cl_mem, clReleaseMemObject>;
using OwnedProgram = Owned<cl_program, clReleaseProgram>;
using OwnedKernel = Owned<cl_kernel, clReleaseKernel>;
using OwnedSampler = Owned<cl_sampler, clReleaseSampler>;
using OwnedEvent = Owned<cl_event, clReleaseEvent>;

/// Calls a clCreate function, whose last parameter takes the result.
template <class Owner, class Function, class... Arguments>
Owner create(Function function, const char* call, Arguments... arguments) {
    cl_int result = CL_SUCCESS;
    Owner owner(function(arguments..., &result));
    check(result, call);
    return owner;
}

/// Calls a clGet...Info function for a value of fixed size, or for a string.
template <class Value, class Function, class... Arguments>
Value query(Function function, Arguments... arguments) {
    constexpr const char* call = "an OpenCL query";
    Value value{};
    if constexpr (std::is_same_v<Value, std::string>) {
        std::size_t size = 0;
        check(function(arguments..., 0, nullptr, &size), call);
        value.resize(size + 1);
        check(function(arguments..., size + 1, value.data(), nullptr), call);
        value.resize(value.find('\0'));
    } else {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is a pointer
        check(function(arguments..., sizeof value, static_cast<void*>(&value), nullptr), call);
    }
    return value;
}

template <class Value> Value device_info(cl_device_id device, cl_device_info name) {
    return query<Value>(clGetDeviceInfo, device, name);
}

template <class Value> Value memory_info(cl_mem memory, cl_mem_info name) {
    return query<Value>(clGetMemObjectInfo, memory, name);
}

} // namespace kiln::opencl
