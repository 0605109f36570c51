#pragma once

#include "host/compile/module.hpp"

namespace kiln::host {

/// Translates the program from OpenCL C to C++, and compiles that.
Module compile_opencl_c(const Job& job);

} // namespace kiln::host
