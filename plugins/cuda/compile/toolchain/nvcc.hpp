#pragma once

#include "cuda/compile/toolchain/toolchain.hpp"
#include "cuda/compile/toolkit/toolkit.hpp"

#include <chrono>

namespace kiln::cuda {

/// Compiles by running a toolkit's nvcc, which is stopped after `time_limit`.
std::unique_ptr<Toolchain> make_nvcc(const Toolkit& toolkit, std::chrono::milliseconds time_limit);

/// Whether nvcc may be given these options. It hands them on to other programs through a shell.
bool suits_nvcc(const std::vector<std::string>& options);

} // namespace kiln::cuda
