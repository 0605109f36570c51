#pragma once

#include "cuda/compile/module.hpp"

namespace kiln::cuda {

/// Compiles `input.files` as CUDA C++, with some instances of its kernel templates, and gets the
/// types of the kernels' parameters and of the variables from the compiler.
Module compile_cuda_cpp(const Toolchain& toolchain, ToolchainInput input,
                        std::span<const std::string> instances);

} // namespace kiln::cuda
