#pragma once

#include <clc/type.hpp>

namespace clc {

struct NumberLiteral {
    Scalar scalar;
    std::uint64_t integer = 0;
    double floating = 0;
};

/// Both throw Error for a token that is no valid literal.
NumberLiteral read_number(const Token& token);
/// The bytes between the quotes of a string or a character.
std::string read_quoted(const Token& token);

} // namespace clc
