#pragma once

#include <CL/cl.h>

#include <array>
#include <stdexcept>
#include <vector>

namespace bench {

/// The device that Kiln calls opencl:`ordinal`.
inline cl_device_id opencl_device_id(int ordinal) {
    std::array<cl_platform_id, 16> platforms{};
    std::vector<cl_device_id> devices;
    clGetPlatformIDs(platforms.size(), platforms.data(), nullptr);
    for (cl_platform_id platform : platforms) {
        std::array<cl_device_id, 64> ids{};
        cl_uint count = 0;
        if (platform != nullptr && clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, ids.size(),
                                                  ids.data(), &count) == CL_SUCCESS) {
            devices.insert(devices.end(), ids.begin(), ids.begin() + count);
        }
    }
    return devices.at(static_cast<std::size_t>(ordinal));
}

} // namespace bench
