#pragma once

#include "cuda/entry_point.hpp"
#include "cuda/nvrtc.hpp"

#include <kiln/diagnostic.hpp>
#include <kiln/signature.hpp>

namespace kiln::cuda {

/// The outcome of compiling a program, in either language.
struct Module {
    struct Kernel {
        Signature signature;
        EntryPoint entry;
    };

    NvrtcOutput output{};
    std::vector<Kernel> kernels{};
    std::vector<Diagnostic> diagnostics{};
    /// The CUDA C++ that was made of OpenCL C.
    std::string translation{};
};

} // namespace kiln::cuda
