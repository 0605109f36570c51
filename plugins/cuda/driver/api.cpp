#include "cuda/driver/api.hpp"

#include "base/machine/system.hpp"
#include "cuda/driver/library.hpp"

#include <fmt/core.h>

namespace kiln::cuda {
namespace {

constexpr const char* library_name =
    base::this_system == base::System::windows ? "nvcuda.dll" : "libcuda.so.1";

// Errors that older toolkits' headers have no name for.
constexpr int error_contained = 226;
constexpr int error_tensor_memory_leak = 721;
constexpr int error_mps_client_terminated = 810;

ErrorCode code_of(CUresult result) {
    switch (static_cast<int>(result)) {
    case CUDA_ERROR_OUT_OF_MEMORY:
        return ErrorCode::out_of_memory;
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_LAUNCH_TIMEOUT:
    case CUDA_ERROR_ASSERT:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED:
    case CUDA_ERROR_ECC_UNCORRECTABLE:
    case CUDA_ERROR_EXTERNAL_DEVICE:
    case error_contained:
    case error_tensor_memory_leak:
    case error_mps_client_terminated:
        return ErrorCode::device_lost;
    default:
        return ErrorCode::driver_failure;
    }
}

[[noreturn]] void fail_stub() {
    plugin::fail(ErrorCode::driver_failure,
                 fmt::format("{} is the toolkit's stub, not a driver; take its 'stubs' folder off "
                             "LD_LIBRARY_PATH",
                             library_name),
                 CUDA_ERROR_STUB_LIBRARY);
}

void find_functions(Driver& driver) {
    // This symbol has the signature of CUDA 11.3 in every later driver too.
    const auto get_proc_address =
        open_library(library_name).function<PFN_cuGetProcAddress_v11030>("cuGetProcAddress");
    const auto find = [&](const char* name, int version) {
        void* function = nullptr;
        if (get_proc_address != nullptr &&
            get_proc_address(name, &function, version, CU_GET_PROC_ADDRESS_LEGACY_STREAM) ==
                CUDA_ERROR_STUB_LIBRARY) {
            fail_stub();
        }
        // For a function that it lacks, the driver reports success and gives null.
        if (function == nullptr) {
            plugin::fail(ErrorCode::driver_failure,
                         fmt::format("NVIDIA's driver is too old: it has no {}; update it", name));
        }
        return function;
    };
#define KILN_FIND(member, name, version)                                                           \
    driver.member = reinterpret_cast<PFN_##name##_v##version>(find(#name, version));
    KILN_CUDA_FUNCTIONS(KILN_FIND)
#undef KILN_FIND
}

Driver start() {
    Driver driver;
    find_functions(driver);
    const CUresult result = driver.init(0);
    if (result == CUDA_ERROR_STUB_LIBRARY) {
        fail_stub();
    }
    if (result == CUDA_ERROR_NO_DEVICE) {
        plugin::fail(ErrorCode::unavailable,
                     "NVIDIA's driver sees no GPU (is CUDA_VISIBLE_DEVICES set?)", result);
    }
    if (result == CUDA_ERROR_NOT_INITIALIZED) {
        plugin::fail(ErrorCode::driver_failure,
                     "NVIDIA's driver won't start; it can't in a process that was forked after "
                     "other code used CUDA",
                     result);
    }
    driver.check(result, "cuInit");
    driver.check(driver.driver_get_version(&driver.version), "cuDriverGetVersion");
    return driver;
}

} // namespace

const Driver& Driver::get() {
    static const Driver driver = start();
    return driver;
}

plugin::Failure Driver::failure_of(CUresult result, const char* call) const {
    const char* name = nullptr;
    const char* text = nullptr;
    get_error_name(result, &name);
    get_error_string(result, &text);
    return {.code = code_of(result),
            .native_code = static_cast<int>(result),
            .message = fmt::format("{} gave {} ({}): {}", call, name != nullptr ? name : "an error",
                                   static_cast<int>(result), text != nullptr ? text : "unknown")};
}

void Driver::check(CUresult result, const char* call) const {
    if (result != CUDA_SUCCESS) {
        throw failure_of(result, call);
    }
}

} // namespace kiln::cuda
