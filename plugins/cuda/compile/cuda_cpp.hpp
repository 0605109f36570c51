#pragma once

#include "cuda/compile/module.hpp"

namespace kiln::cuda {

/// Compiles `input.files` as CUDA C++, with some instances of its kernel templates. The PTX tells
/// which kernels and variables there are; see backend_kit/cuda_cpp/contents.hpp.
Module compile_cuda_cpp(const Toolchain& toolchain, ToolchainInput input,
                        std::span<const std::string> instances);

} // namespace kiln::cuda
