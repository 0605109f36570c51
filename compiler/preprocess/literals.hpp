// The values of numbers, characters and strings. Each function throws Error for a wrong literal.
#pragma once

#include "compiler/preprocess/token.hpp"

#include <string_view>

namespace clc {

/// A number's value, and what its spelling says of its type.
struct NumberLiteral {
    bool is_floating = false;
    std::uint64_t integer = 0;
    double floating = 0;
    bool is_decimal = true;
    bool has_unsigned_suffix = false;
    /// The rest of the suffix, in lower case: "", "l" or "ll"; for a floating one "", "f" or "h".
    std::string size_suffix{};
};

NumberLiteral read_number(const Token& token);
/// A character's value. OpenCL's `char` is signed.
int read_character(const Token& token);
/// The bytes of a string or a character, with its escapes replaced.
std::string read_quoted(const Token& token);
/// The same as code points, as a literal that starts with `L` has them.
std::u32string read_wide(const Token& token);
/// The text between the quotes, with its escapes as they were written.
std::string_view inside_quotes(std::string_view literal);

} // namespace clc
