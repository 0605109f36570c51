#pragma once

#include "cuda/module.hpp"

#include <kiln/plugin/compiler.hpp>

namespace kiln::cuda {

/// Compiles CUDA C++, and gets each kernel's parameter types from the compiler.
Module compile_cuda_cpp(const Nvrtc& nvrtc, const plugin::Sources& sources,
                        std::vector<std::string> options);

} // namespace kiln::cuda
