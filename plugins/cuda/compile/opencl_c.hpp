#pragma once

#include "cuda/compile/module.hpp"

namespace kiln::cuda {

/// Translates `input.files` from OpenCL C to CUDA C++, and compiles that.
Module compile_opencl_c(const Toolchain& toolchain, ToolchainInput input,
                        const plugin::CompileRequest& request);

} // namespace kiln::cuda
