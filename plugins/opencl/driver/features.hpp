#pragma once

#include "opencl/driver/api.hpp"

#include <string>
#include <vector>

namespace kiln::opencl {

/// The device's extensions, and the optional features of OpenCL C 3.0 that it has, sorted.
std::vector<std::string> features_of(cl_device_id device);

/// Whether a local size needn't divide the range, for a program of OpenCL C 2.0 or later.
bool has_partial_groups(cl_device_id device);

} // namespace kiln::opencl
