#pragma once

#include "cuda/module.hpp"

#include <kiln/plugin/compiler.hpp>

namespace kiln::cuda {

/// Translates OpenCL C to CUDA C++, and compiles that for an architecture such as 90.
Module compile_opencl_c(const Nvrtc& nvrtc, const plugin::CompileRequest& request, int architecture,
                        std::vector<std::string> options);

} // namespace kiln::cuda
