#include "opencl/compile/identity.hpp"

#include "base/processes/environment.hpp"
#include "opencl/driver/platforms.hpp"

#include <fmt/core.h>

namespace kiln::opencl {

std::string identity_of(const plugin::Host& host, cl_device_id device) {
    auto* const platform = device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
    std::string identity =
        query<std::string>(clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_VERSION});
    for (const cl_device_info name : std::initializer_list<cl_device_info>{
             CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION}) {
        identity += '\n' + device_info<std::string>(device, name);
    }
    identity += '\n' + host.file_stamp(driver_library(platform));
    // These add to a driver's options, or change its code, behind the application's back.
    for (const char* variable :
         {"POCL_EXTRA_BUILD_FLAGS", "POCL_WORK_GROUP_METHOD", "POCL_KERNELLIB_NAME",
          "POCL_LLVM_CPU_NAME", "AMD_OCL_BUILD_OPTIONS", "AMD_OCL_BUILD_OPTIONS_APPEND",
          "OCLGRIND_BUILD_OPTIONS"}) {
        if (const std::optional<std::string> value = base::environment(variable)) {
            identity += fmt::format("\n{}={}", variable, *value);
        }
    }
    return identity;
}

} // namespace kiln::opencl
