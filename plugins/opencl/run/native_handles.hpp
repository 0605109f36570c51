// What <kiln/opencl.hpp> calls to exchange handles with the application's own OpenCL code.
#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/native_handles.hpp>

namespace kiln::opencl {

std::unique_ptr<plugin::NativeHandles> make_native_handles(Context& context);

} // namespace kiln::opencl
