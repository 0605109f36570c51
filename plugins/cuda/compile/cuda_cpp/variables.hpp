// The variables that a compiled CUDA C++ program has on the device.
#pragma once

#include "cuda/compile/cuda_cpp/probed_compile.hpp"
#include "cuda/compile/module.hpp"
#include "cuda/compile/ptx/variables.hpp"

namespace kiln::cuda {

/// The program's own variables, without those of the compiler, its libraries and Kiln.
std::vector<PtxVariable> own_variables(const std::string& ptx);

/// Each with its type, where a probe tells it. One without a probe is left out if it never changes.
std::vector<Module::DeviceVariable> describe_variables(const ProbedCompile& compiled,
                                                       const plugin::Sources& files);

} // namespace kiln::cuda
