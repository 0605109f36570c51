// The CUDA Driver API. libcuda is loaded at run time, so that the plugin also loads where there is
// no driver. Its functions are members of `Driver`:
//
//     driver.check(driver.device_get_count(&count), "cuDeviceGetCount");
#pragma once

#include <kiln/plugin/status.hpp>

#include <cudaTypedefs.h>

// Each function's member, its name, and the CUDA version whose signature is wanted. They are looked
// up by version because the plain symbols of libcuda have the oldest signatures.
#define KILN_CUDA_FUNCTIONS(X)                                                                     \
    X(get_error_name, cuGetErrorName, 6000)                                                        \
    X(get_error_string, cuGetErrorString, 6000)                                                    \
    X(init, cuInit, 2000)                                                                          \
    X(driver_get_version, cuDriverGetVersion, 2020)                                                \
    X(device_get_count, cuDeviceGetCount, 2000)                                                    \
    X(device_get, cuDeviceGet, 2000)                                                               \
    X(device_get_name, cuDeviceGetName, 2000)                                                      \
    X(device_get_uuid, cuDeviceGetUuid, 11040)                                                     \
    X(device_total_mem, cuDeviceTotalMem, 3020)                                                    \
    X(device_get_attribute, cuDeviceGetAttribute, 2000)                                            \
    X(primary_ctx_retain, cuDevicePrimaryCtxRetain, 7000)                                          \
    X(primary_ctx_release, cuDevicePrimaryCtxRelease, 11000)                                       \
    X(ctx_push_current, cuCtxPushCurrent, 4000)                                                    \
    X(ctx_pop_current, cuCtxPopCurrent, 4000)                                                      \
    X(ctx_synchronize, cuCtxSynchronize, 2000)                                                     \
    X(mem_alloc, cuMemAlloc, 3020)                                                                 \
    X(mem_free, cuMemFree, 3020)                                                                   \
    X(mem_free_async, cuMemFreeAsync, 11020)                                                       \
    X(memcpy_to_device, cuMemcpyHtoDAsync, 3020)                                                   \
    X(memcpy_to_host, cuMemcpyDtoHAsync, 3020)                                                     \
    X(memcpy_on_device, cuMemcpyDtoDAsync, 3020)                                                   \
    X(memcpy_2d, cuMemcpy2DAsync, 3020)                                                            \
    X(memcpy_3d, cuMemcpy3DAsync, 3020)                                                            \
    X(array_create, cuArray3DCreate, 3020)                                                         \
    X(array_destroy, cuArrayDestroy, 2000)                                                         \
    X(texture_create, cuTexObjectCreate, 5000)                                                     \
    X(texture_destroy, cuTexObjectDestroy, 5000)                                                   \
    X(surface_create, cuSurfObjectCreate, 5000)                                                    \
    X(surface_destroy, cuSurfObjectDestroy, 5000)                                                  \
    X(memset_8, cuMemsetD8Async, 3020)                                                             \
    X(memset_16, cuMemsetD16Async, 3020)                                                           \
    X(memset_32, cuMemsetD32Async, 3020)                                                           \
    X(stream_create, cuStreamCreate, 2000)                                                         \
    X(stream_destroy, cuStreamDestroy, 4000)                                                       \
    X(stream_query, cuStreamQuery, 2000)                                                           \
    X(stream_synchronize, cuStreamSynchronize, 2000)                                               \
    X(stream_wait_event, cuStreamWaitEvent, 3020)                                                  \
    X(event_create, cuEventCreate, 2000)                                                           \
    X(event_destroy, cuEventDestroy, 4000)                                                         \
    X(event_record, cuEventRecord, 2000)                                                           \
    X(event_query, cuEventQuery, 2000)                                                             \
    X(event_synchronize, cuEventSynchronize, 2000)                                                 \
    X(event_elapsed_time, cuEventElapsedTime, 2000)                                                \
    X(stream_get_context, cuStreamGetCtx, 9020)                                                    \
    X(pointer_get_attribute, cuPointerGetAttribute, 4000)                                          \
    X(module_get_global, cuModuleGetGlobal, 3020)                                                  \
    X(module_load_data, cuModuleLoadData, 2000)                                                    \
    X(module_unload, cuModuleUnload, 2000)                                                         \
    X(module_get_function, cuModuleGetFunction, 2000)                                              \
    X(func_get_attribute, cuFuncGetAttribute, 2020)                                                \
    X(func_set_attribute, cuFuncSetAttribute, 9000)                                                \
    X(host_alloc, cuMemHostAlloc, 2020)                                                            \
    X(host_free, cuMemFreeHost, 2000)                                                              \
    X(host_register, cuMemHostRegister, 6050)                                                      \
    X(host_unregister, cuMemHostUnregister, 4000)                                                  \
    X(graph_create, cuGraphCreate, 10000)                                                          \
    X(graph_destroy, cuGraphDestroy, 10000)                                                        \
    X(graph_add_kernel, cuGraphAddKernelNode, 10000)                                               \
    X(graph_add_memcpy, cuGraphAddMemcpyNode, 10000)                                               \
    X(graph_add_memset, cuGraphAddMemsetNode, 10000)                                               \
    X(graph_instantiate, cuGraphInstantiateWithFlags, 11040)                                       \
    X(graph_exec_set_kernel, cuGraphExecKernelNodeSetParams, 10010)                                \
    X(graph_exec_destroy, cuGraphExecDestroy, 10000)                                               \
    X(graph_launch, cuGraphLaunch, 10000)                                                          \
    X(launch_kernel, cuLaunchKernelEx, 11060)

namespace kiln::cuda {

/// The functions of libcuda.
struct Driver {
#define KILN_DECLARE(member, name, version) PFN_##name##_v##version member = nullptr;
    KILN_CUDA_FUNCTIONS(KILN_DECLARE)
#undef KILN_DECLARE

    /// The newest CUDA that it runs, such as 13000 for 13.0.
    int version = 0;

    /// Loads and initialises the driver, once per process. Throws a Failure.
    static const Driver& get();

    /// `call` names the function that gave `result`.
    plugin::Failure failure_of(CUresult result, const char* call) const;
    /// Throws a Failure unless `result` is a success. Calls in a context use `Context::check`
    /// instead.
    void check(CUresult result, const char* call) const;
};

} // namespace kiln::cuda
