// The kernels of a compiled CUDA C++ program.
#pragma once

#include "cuda/compile/cuda_cpp/declarations.hpp"
#include "cuda/compile/cuda_cpp/probed_compile.hpp"
#include "cuda/compile/module.hpp"

namespace kiln::cuda {

/// The program's own kernels, without those that its probes made.
std::vector<EntryPoint> own_kernels(const std::string& ptx);

/// Each kernel with its signature. An overloaded one has its parameters in its name: "f(float*)".
std::vector<Module::Kernel> describe_kernels(const ProbedCompile& compiled,
                                             const std::vector<Declaration>& declarations);

/// Gives each instance of a template the name that it was asked for by, however the compiler spells
/// it. `instances` must be the first addresses of `compiled`. Throws a Failure.
void name_instances(std::vector<Module::Kernel>& kernels, std::span<const std::string> instances,
                    const ProbedCompile& compiled);

} // namespace kiln::cuda
