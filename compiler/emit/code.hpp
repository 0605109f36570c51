// The text of an expression with its precedence, so that emitters add only the parentheses that are
// needed. Multiplying `a + b` by `c` gives `(a + b) * c`, and adding `c` gives `a + b + c`.
#pragma once

#include <string>

namespace clc {

// How tightly an expression's outermost operator binds. Those of `precedence_of` lie in between.
inline constexpr int comma_level = -2;
inline constexpr int assignment_level = -1;
inline constexpr int conditional_level = 0;
inline constexpr int prefix_level = 11;
inline constexpr int postfix_level = 12;

/// An expression's text, and how tightly its outermost operator binds.
struct Code {
    std::string text;
    int precedence;

    /// In parentheses if it binds less tightly than `wanted`.
    std::string at(int wanted) && {
        return precedence < wanted ? '(' + text + ')' : std::move(text);
    }
};

/// Applies a prefix operator or a cast.
inline Code prefixed(const std::string& op, Code operand) {
    const std::string text = std::move(operand).at(prefix_level);
    // Two signs in a row would read as one operator.
    const bool would_join = op != "*" && text.starts_with(op.back());
    return {op + (would_join ? " " : "") + text, prefix_level};
}

/// Applies a left-associative binary operator of the precedence `level`.
inline Code joined(Code left, const std::string& op, int level, Code right) {
    return {std::move(left).at(level) + ' ' + op + ' ' + std::move(right).at(level + 1), level};
}

} // namespace clc
