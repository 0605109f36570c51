#pragma once

#include <string_view>
#include <vector>

namespace kiln::algorithms::detail {

/// A name, a number, a character or an operator of an expression.
struct Token {
    std::string_view text;
    /// The same with the blanks and comments before it.
    std::string_view spaced;

    /// 1 for an opening bracket of any kind, -1 for a closing one, and else 0.
    int nesting() const;
    /// Whether an operand may end with it, so that a following `-` subtracts.
    bool ends_operand() const;
};

std::vector<Token> tokens_of(std::string_view expression);

} // namespace kiln::algorithms::detail
