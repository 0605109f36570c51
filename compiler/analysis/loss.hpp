#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// What converting a scalar to another type could lose of its value.
enum class Loss : std::uint8_t {
    none,      ///< Includes C's usual conversions: an int to a uint, or to a float.
    sign,      ///< A constant keeps its bits but not its value, as -1 does in a uint.
    precision, ///< A double that is no constant becomes a float.
    fraction,  ///< A floating value becomes an integer.
    range,     ///< The value may not fit.
};

/// Judges a constant by its value, and any other scalar by its type and its outermost operators.
Loss loss_in_converting(const Expression& value, Scalar to);

} // namespace clc
