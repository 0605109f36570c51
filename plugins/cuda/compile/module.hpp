#pragma once

#include "cuda/compile/entry_point.hpp"
#include "cuda/compile/toolchain/toolchain.hpp"

#include <kiln/diagnostic.hpp>
#include <kiln/signature.hpp>

namespace kiln::cuda {

/// The outcome of compiling a program, in either language.
struct Module {
    struct Kernel {
        Signature signature;
        EntryPoint entry;
    };

    struct DeviceVariable {
        Variable variable;
        std::string symbol;
    };

    ToolchainOutput output{};
    std::vector<Kernel> kernels{};
    std::vector<Diagnostic> diagnostics{};
    std::vector<DeviceVariable> variables{};
    /// The CUDA C++ that was made of OpenCL C.
    std::string translation{};
    std::string check_table{};
};

} // namespace kiln::cuda
