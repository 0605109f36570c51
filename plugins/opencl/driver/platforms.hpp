// The platforms and devices that the ICD loader offers. All functions throw a Failure.
#pragma once

#include "opencl/driver/api.hpp"

#include <vector>

namespace kiln::opencl {

/// One platform for each driver that works. The first call starts the drivers.
std::vector<cl_platform_id> list_platforms();
std::vector<cl_device_id> devices_of(cl_platform_id platform);

/// The file of the platform's driver, or nothing if it doesn't show.
std::string driver_library(cl_platform_id platform);

/// Why Kiln can't use a device, as words to follow its name, such as "is not available"; empty if
/// it can.
std::string why_unusable(cl_device_id id);

} // namespace kiln::opencl
