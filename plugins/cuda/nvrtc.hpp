#pragma once

#include "cuda/toolchain.hpp"
#include "cuda/toolkit/toolkit.hpp"

namespace kiln::cuda {

/// Loads a toolkit's run-time compiler.
std::unique_ptr<Toolchain> make_nvrtc(const Toolkit& toolkit);

} // namespace kiln::cuda
