// OpenCL C's operators and conversions, on the values of scalars.
#pragma once

#include "compiler/tree/type.hpp"

namespace clc {

/// A scalar's value. Only the member that fits its type has a meaning, and the other is zero.
struct Constant {
    /// Sign-extended to 64 bits if its type is signed.
    std::uint64_t integer = 0;
    double floating = 0;

    bool is_true() const { return integer != 0 || floating != 0; }
};

/// `value` truncated to an integer type, and extended to 64 bits again as in Constant.
std::uint64_t wrap_to(Scalar scalar, std::uint64_t value);
/// `value` rounded to a floating type.
double round_to(Scalar scalar, double value);
/// How a value that has been rounded to half is stored.
std::uint16_t bits_of_half(double value);

/// Each returns nothing where the result is undefined, as for a division by zero. The operands are
/// of the type `scalar`, and a comparison gives 0 or 1.
std::optional<Constant> convert_constant(const Constant& value, Scalar from, Scalar to);
std::optional<Constant> apply_prefix(std::string_view op, Scalar scalar, const Constant& value);
std::optional<Constant> apply_binary(std::string_view op, Scalar scalar, const Constant& a,
                                     const Constant& b);

} // namespace clc
