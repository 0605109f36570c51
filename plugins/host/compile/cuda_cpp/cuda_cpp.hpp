// Compiles CUDA C++ with a C++ compiler, in four steps: it preprocesses the program, rewrites what
// is not C++ (rewrite.hpp), compiles to assembly, which tells the kernels and variables
// (assembly.hpp), and links. headers/kiln/cuda_cpp.cuh has all that CUDA C++ has built in.
#pragma once

#include "host/compile/module.hpp"

namespace kiln::host {

Module compile_cuda_cpp(const Job& job);

} // namespace kiln::host
