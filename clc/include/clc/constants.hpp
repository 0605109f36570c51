#pragma once

#include <clc/tree.hpp>

namespace clc {

/// The value of an integer expression, extended by its sign, if it is a constant.
std::optional<std::uint64_t> integer_constant(const Expression& expression);

/// `value` cut to the size of an integer type, and extended by that type's sign.
std::uint64_t wrap_to(Scalar scalar, std::uint64_t value);

} // namespace clc
