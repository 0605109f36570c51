#include "opencl/driver/api.hpp"

#include <fmt/core.h>

namespace kiln::opencl {
namespace {

std::string name_of(cl_int result) {
#define KILN_NAME(code)                                                                            \
    case code:                                                                                     \
        return #code
    switch (result) {
        KILN_NAME(CL_DEVICE_NOT_AVAILABLE);
        KILN_NAME(CL_COMPILER_NOT_AVAILABLE);
        KILN_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        KILN_NAME(CL_OUT_OF_RESOURCES);
        KILN_NAME(CL_OUT_OF_HOST_MEMORY);
        KILN_NAME(CL_PROFILING_INFO_NOT_AVAILABLE);
        KILN_NAME(CL_MEM_COPY_OVERLAP);
        KILN_NAME(CL_BUILD_PROGRAM_FAILURE);
        KILN_NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET);
        KILN_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        KILN_NAME(CL_INVALID_VALUE);
        KILN_NAME(CL_INVALID_DEVICE);
        KILN_NAME(CL_INVALID_CONTEXT);
        KILN_NAME(CL_INVALID_COMMAND_QUEUE);
        KILN_NAME(CL_INVALID_MEM_OBJECT);
        KILN_NAME(CL_INVALID_BINARY);
        KILN_NAME(CL_INVALID_BUILD_OPTIONS);
        KILN_NAME(CL_INVALID_PROGRAM_EXECUTABLE);
        KILN_NAME(CL_INVALID_KERNEL_NAME);
        KILN_NAME(CL_INVALID_KERNEL);
        KILN_NAME(CL_INVALID_ARG_VALUE);
        KILN_NAME(CL_INVALID_ARG_SIZE);
        KILN_NAME(CL_INVALID_KERNEL_ARGS);
        KILN_NAME(CL_INVALID_WORK_GROUP_SIZE);
        KILN_NAME(CL_INVALID_WORK_ITEM_SIZE);
        KILN_NAME(CL_INVALID_GLOBAL_OFFSET);
        KILN_NAME(CL_INVALID_OPERATION);
        KILN_NAME(CL_INVALID_BUFFER_SIZE);
        KILN_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
    default:
        return "an error";
    }
#undef KILN_NAME
}

ErrorCode code_of(cl_int result) {
    switch (result) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
        return ErrorCode::out_of_memory;
    case CL_INVALID_ARG_VALUE:
    case CL_INVALID_ARG_SIZE:
    case CL_INVALID_BUILD_OPTIONS:
        return ErrorCode::invalid_argument;
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
    case CL_INVALID_GLOBAL_OFFSET:
    case CL_INVALID_GLOBAL_WORK_SIZE:
        return ErrorCode::invalid_range;
    default:
        return ErrorCode::driver_failure;
    }
}

} // namespace

plugin::Failure failure_of(cl_int result, const char* call) {
    return {.code = code_of(result),
            .native_code = result,
            .message = fmt::format("{} gave {} ({})", call, name_of(result), result)};
}

void throw_failure_of(cl_int result, const char* call) { throw failure_of(result, call); }

} // namespace kiln::opencl
