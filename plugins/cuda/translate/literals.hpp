#pragma once

#include "compiler/tree/type.hpp"

namespace kiln::cuda {

/// C++ literals of exactly that value and type. A negative one starts with its minus sign.
/// An integer must be at least as wide as int.
std::string integer_literal(clc::Scalar scalar, std::uint64_t value);
std::string floating_literal(clc::Scalar scalar, double value);
std::string string_literal(std::string_view bytes);

} // namespace kiln::cuda
