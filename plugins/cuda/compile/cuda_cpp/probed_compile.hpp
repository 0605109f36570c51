#pragma once

#include "cuda/compile/toolchain/toolchain.hpp"

namespace kiln::cuda {

/// One compile, in which the compiler was asked for the types of some kernels and variables; see
/// type_probe.hpp.
struct ProbedCompile {
    /// It has two symbols for each address: that of the thing itself, then that of its probe.
    ToolchainOutput output;
    /// What was asked about, as C++ expressions such as "&ns::scale".
    std::vector<std::string> addresses;

    const std::string& symbol_of(std::size_t address) const { return output.symbols[address * 2]; }
    /// The symbol of the probe for the kernel or variable `symbol`; null if it had none.
    const std::string* probe_of(const std::string& symbol) const;
};

/// Compiles `input` with a probe for each of `addresses`. Asking about something that isn't there,
/// such as a kernel under `#if 0`, fails the compile. It is then tried again without those
/// addresses, but always with the first `required`.
ProbedCompile compile_with_probes(const Toolchain& toolchain, ToolchainInput& input,
                                  std::vector<std::string> addresses, std::size_t required);

} // namespace kiln::cuda
