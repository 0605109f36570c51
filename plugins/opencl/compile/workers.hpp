#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/device_workers.hpp>
#include <kiln/plugin/host.hpp>

namespace kiln::opencl {

/// How parallel builds use workers on the device with that number. Throws a Failure.
plugin::DeviceWorkersRecord workers_for(const plugin::Host& host, const Context& context,
                                        std::size_t number);

} // namespace kiln::opencl
