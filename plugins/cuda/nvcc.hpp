#pragma once

#include "cuda/toolchain.hpp"
#include "cuda/toolkit/toolkit.hpp"

#include <chrono>

namespace kiln::cuda {

std::unique_ptr<Toolchain> make_nvcc(const Toolkit& toolkit, std::chrono::milliseconds time_limit);

} // namespace kiln::cuda
