#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace clc {

/// How tightly a binary operator binds, from 1 for `||` to 10 for `*`; 0 for any other text.
constexpr int precedence_of(std::string_view op) {
    constexpr auto operators = std::to_array<std::pair<std::string_view, int>>({{"||", 1},
                                                                                {"&&", 2},
                                                                                {"|", 3},
                                                                                {"^", 4},
                                                                                {"&", 5},
                                                                                {"==", 6},
                                                                                {"!=", 6},
                                                                                {"<", 7},
                                                                                {">", 7},
                                                                                {"<=", 7},
                                                                                {">=", 7},
                                                                                {"<<", 8},
                                                                                {">>", 8},
                                                                                {"+", 9},
                                                                                {"-", 9},
                                                                                {"*", 10},
                                                                                {"/", 10},
                                                                                {"%", 10}});
    for (const auto& [text, precedence] : operators) {
        if (text == op) {
            return precedence;
        }
    }
    return 0;
}

constexpr bool is_comparison(std::string_view op) {
    return precedence_of(op) == precedence_of("==") || precedence_of(op) == precedence_of("<");
}

} // namespace clc
