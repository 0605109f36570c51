#pragma once

#include "compiler/tree/type.hpp"

namespace clc {

/// Literals for C and C++, of exactly that value and type. A negative one starts with its minus
/// sign. An integer must be at least as wide as int; one of 64 bits gets `wide_suffix`.
std::string integer_literal(Scalar scalar, std::uint64_t value, const char* wide_suffix);
std::string floating_literal(Scalar scalar, double value);
std::string string_literal(std::string_view bytes);

} // namespace clc
