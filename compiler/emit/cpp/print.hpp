#pragma once

#include "compiler/emit/cpp/expressions.hpp"

namespace clc::cpp {

/// Writes a call of OpenCL's printf in terms of CUDA's, which has no vectors and takes only 32
/// values. Throws Error where the values don't fit the format.
std::string print_call(const Expression& call, Expressions& expressions, CppNames& names);

} // namespace clc::cpp
