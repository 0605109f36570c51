// Compiling CUDA C++. The core checks a launch's arguments against the kernel's parameters, but
// Kiln has no C++ front end. So a signature is put together from three sources:
//
//     __global__ void scale(real a, real* x)
//
//     the text (declarations.hpp)      the names a and x
//     the compiler (type_probe.hpp)    the types float and float*
//     the PTX (ptx/entry_points.hpp)   which kernels there really are, and their layout
#pragma once

#include "cuda/compile/module.hpp"

namespace kiln::cuda {

/// Compiles `input.files` as CUDA C++, with some instances of its kernel templates, and gets the
/// types of the kernels' parameters and of the variables from the compiler.
Module compile_cuda_cpp(const Toolchain& toolchain, ToolchainInput input,
                        std::span<const std::string> instances);

} // namespace kiln::cuda
