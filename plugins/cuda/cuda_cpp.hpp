#pragma once

#include "cuda/entry_point.hpp"
#include "cuda/nvrtc.hpp"

#include <kiln/plugin/compiler.hpp>

namespace kiln::cuda {

/// The outcome of compiling a program, in either language.
struct Module {
    struct Kernel {
        Signature signature;
        EntryPoint entry;
    };

    NvrtcOutput output;
    std::vector<Kernel> kernels{};
};

/// Compiles CUDA C++, and gets each kernel's parameter types from the compiler.
Module compile_cuda_cpp(const Nvrtc& nvrtc, const plugin::Sources& sources,
                        std::vector<std::string> options);

} // namespace kiln::cuda
