#pragma once

#include "cuda/compile/toolchain/toolchain.hpp"
#include "cuda/compile/toolkit/toolkit.hpp"

namespace kiln::cuda {

/// Loads a toolkit's run-time compiler.
std::unique_ptr<Toolchain> make_nvrtc(const Toolkit& toolkit);

} // namespace kiln::cuda
