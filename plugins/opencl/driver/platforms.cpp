#include "opencl/driver/platforms.hpp"

#include "base/libraries/library.hpp"
#include "base/processes/environment.hpp"

#include <CL/cl_ext.h>

#include <bit>

namespace kiln::opencl {
namespace {

/// Calls a clGet...IDs function. The error `none`, by which it says that there are none, gives an
/// empty list.
template <class Id, class Function, class... Arguments>
std::vector<Id> list_ids(Function function, const char* call, cl_int none, Arguments... arguments) {
    cl_uint count = 0;
    const cl_int result = function(arguments..., 0, nullptr, &count);
    if (result == none || (result == CL_SUCCESS && count == 0)) {
        return {};
    }
    check(result, call);
    std::vector<Id> ids(count);
    check(function(arguments..., count, ids.data(), nullptr), call);
    return ids;
}

} // namespace

std::vector<cl_platform_id> list_platforms() {
    // Khronos's loader, which NVIDIA ships, cuts this variable at its first colon in the process's
    // own environment. Child processes would then see only the first driver, so it is restored.
    const std::string variable = "OCL_ICD_FILENAMES";
    const std::optional<std::string> whole = base::environment(variable);
    auto platforms =
        list_ids<cl_platform_id>(clGetPlatformIDs, "clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR);
    if (whole && base::environment(variable) != whole) {
        base::change_environment(variable, *whole);
    }
    return platforms;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
    return list_ids<cl_device_id>(clGetDeviceIDs, "clGetDeviceIDs", CL_DEVICE_NOT_FOUND, platform,
                                  cl_device_type{CL_DEVICE_TYPE_ALL});
}

std::string driver_library(cl_platform_id platform) {
    // cl_khr_icd makes every driver hand out this function. The others are the ICD loader's own.
    return base::library_at(
               clGetExtensionFunctionAddressForPlatform(platform, "clIcdGetPlatformIDsKHR"))
        .string();
}

std::string why_unusable(cl_device_id id) {
    // The text is "OpenCL MAJOR.MINOR", a blank, and whatever the vendor likes.
    const auto version = device_info<std::string>(id, CL_DEVICE_VERSION);
    if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1")) {
        return "has only " + version + ", and Kiln needs 1.2";
    }
    if (device_info<cl_bool>(id, CL_DEVICE_AVAILABLE) == CL_FALSE) {
        return "is not available, says its driver";
    }
    // Either would give arguments and structs another layout than Kiln checks them against.
    if (const auto bits = device_info<cl_uint>(id, CL_DEVICE_ADDRESS_BITS); bits != 64) {
        return "has addresses of " + std::to_string(bits) + " bits, and Kiln needs 64";
    }
    const bool is_little_endian = device_info<cl_bool>(id, CL_DEVICE_ENDIAN_LITTLE) != CL_FALSE;
    if (is_little_endian != (std::endian::native == std::endian::little)) {
        return "has another byte order than the host";
    }
    return {};
}

} // namespace kiln::opencl
