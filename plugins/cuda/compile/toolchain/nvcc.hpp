#pragma once

#include "cuda/compile/toolchain/toolchain.hpp"
#include "cuda/compile/toolkit/toolkit.hpp"

#include <chrono>

namespace kiln::cuda {

/// Compiles by running a toolkit's nvcc, which is stopped after `time_limit`.
std::unique_ptr<Toolchain> make_nvcc(const Toolkit& toolkit, std::chrono::milliseconds time_limit);

} // namespace kiln::cuda
