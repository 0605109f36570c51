#pragma once

#include <string_view>

namespace clc {

/// How tightly a binary operator binds, from 1 for `||` to 10 for `*`; 0 for any other text.
constexpr int precedence_of(std::string_view op) {
    // The parser asks this of every other token, so it looks at characters and searches no table.
    if (op.empty() || op.size() > 2) {
        return 0;
    }
    const bool is_single = op.size() == 1;
    const bool is_doubled = !is_single && op[1] == op[0];
    const bool ends_in_equals = !is_single && op[1] == '=';
    const auto either = [&](int if_single, int if_doubled) {
        return is_single ? if_single : (is_doubled ? if_doubled : 0);
    };
    switch (op[0]) {
    case '|':
        return either(3, 1);
    case '&':
        return either(5, 2);
    case '^':
        return either(4, 0);
    case '=':
    case '!':
        return ends_in_equals ? 6 : 0;
    case '<':
    case '>':
        return ends_in_equals ? 7 : either(7, 8);
    case '+':
    case '-':
        return either(9, 0);
    case '*':
    case '/':
    case '%':
        return either(10, 0);
    default:
        return 0;
    }
}

constexpr bool is_comparison(std::string_view op) {
    return precedence_of(op) == precedence_of("==") || precedence_of(op) == precedence_of("<");
}

} // namespace clc
