#pragma once

#include "cuda/translate/expressions.hpp"

namespace kiln::cuda {

/// Writes a call of OpenCL's printf in terms of CUDA's, which has no vectors and takes only 32
/// values. Throws clc::Error where the values don't fit the format.
std::string print_call(const clc::Expression& call, Expressions& expressions, Names& names);

} // namespace kiln::cuda
