#pragma once

#include "opencl/driver/api.hpp"

#include <kiln/plugin/host.hpp>

namespace kiln::opencl {

/// Text that changes whenever the driver might compile differently, for the cache key. Throws a
/// Failure.
std::string identity_of(const plugin::Host& host, cl_device_id device);

} // namespace kiln::opencl
