// Computes constant expressions as a device would. C99 has fewer of them than this: OpenCL
// compilers also read `const` and `constant` variables, and their elements, fields and lanes.
#pragma once

#include "compiler/analysis/arithmetic.hpp"
#include "compiler/tree/tree.hpp"

namespace clc {

/// The value of a scalar, or of one lane of a vector, if it is a constant.
std::optional<Constant> constant_of(const Expression& expression, unsigned lane = 0);
/// The value of a scalar integer, if it is a constant.
std::optional<std::uint64_t> integer_constant(const Expression& expression);

/// The literal for a constant of a scalar `type`.
Expression literal_of(const Constant& value, const Type* type, Location where);

/// The expression that initialised `object`, which is a read-only variable or a part of one. Null
/// if the initialiser left that part out, so that it is zero. Nothing for any other object.
std::optional<const Expression*> initializer_of(const Expression& object);

} // namespace clc
