// Computes constant expressions as a device would. C99 has fewer of them than this: OpenCL
// compilers also read `const` and `constant` variables, and their elements, fields and lanes.
#pragma once

#include "compiler/analysis/arithmetic.hpp"
#include "compiler/tree/tree.hpp"

namespace clc {

/// The value of a scalar, or of one lane of a vector, if it is a constant.
std::optional<Constant> constant_of(const Expression& expression, unsigned lane = 0);
/// The same for a scalar integer.
std::optional<std::uint64_t> integer_constant(const Expression& expression);

/// The literal for a constant of a scalar `type`.
Expression literal_of(const Constant& value, const Type* type, Location where);

/// The expression that gave a read-only variable, or a part of one, its value. Null if that is
/// left out, and so zero; absent if `object` is no such thing.
std::optional<const Expression*> initializer_of(const Expression& object);

} // namespace clc
