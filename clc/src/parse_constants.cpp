#include "parser.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace clc {
namespace {

/// All is computed as `long`. That agrees with C's mixed types as long as values stay within `int`,
/// and no negative one meets a division, a shift or a comparison; anything else is refused.
struct Operator {
    std::string_view text;
    int precedence;
    bool depends_on_sign;
    std::int64_t (*apply)(std::int64_t, std::int64_t);
};

using Value = std::int64_t;

constexpr std::array<Operator, 18> operators{{
    {"*", 10, false, [](Value a, Value b) { return a * b; }},
    {"/", 10, true, [](Value a, Value b) { return b == 0 ? INT64_MAX : a / b; }},
    {"%", 10, true, [](Value a, Value b) { return b == 0 ? INT64_MAX : a % b; }},
    {"+", 9, false, [](Value a, Value b) { return a + b; }},
    {"-", 9, false, [](Value a, Value b) { return a - b; }},
    {"<<", 8, true, [](Value a, Value b) { return b > 31 ? INT64_MAX : a << b; }},
    {">>", 8, true, [](Value a, Value b) { return b > 31 ? INT64_MAX : a >> b; }},
    {"<", 7, true, [](Value a, Value b) -> Value { return a < b ? 1 : 0; }},
    {">", 7, true, [](Value a, Value b) -> Value { return a > b ? 1 : 0; }},
    {"<=", 7, true, [](Value a, Value b) -> Value { return a <= b ? 1 : 0; }},
    {">=", 7, true, [](Value a, Value b) -> Value { return a >= b ? 1 : 0; }},
    {"==", 6, false, [](Value a, Value b) -> Value { return a == b ? 1 : 0; }},
    {"!=", 6, false, [](Value a, Value b) -> Value { return a != b ? 1 : 0; }},
    {"&", 5, false, [](Value a, Value b) { return a & b; }},
    {"^", 4, false, [](Value a, Value b) { return a ^ b; }},
    {"|", 3, false, [](Value a, Value b) { return a | b; }},
    {"&&", 2, false, [](Value a, Value b) -> Value { return a != 0 && b != 0 ? 1 : 0; }},
    {"||", 1, false, [](Value a, Value b) -> Value { return a != 0 || b != 0 ? 1 : 0; }},
}};

std::optional<Value> integer_literal(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("uUlL") + 1);
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const int base = text.starts_with('0') ? 8 : 10;
    text.remove_prefix(is_hex ? 2 : 0);
    std::int32_t value = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), value, is_hex ? 16 : base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                    : std::nullopt;
}

} // namespace

std::int64_t Parser::constant() {
    const Nesting nesting(*this);
    const Value condition = binary_constant(1);
    if (!tokens_.accept("?")) {
        return condition;
    }
    const Value if_true = constant();
    tokens_.expect(":");
    const Value if_false = constant();
    return condition != 0 ? if_true : if_false;
}

std::int64_t Parser::binary_constant(int min_precedence) {
    Value left = unary_constant();
    while (true) {
        const auto* const found =
            std::ranges::find(operators, tokens_.peek().text, &Operator::text);
        if (found == operators.end() || found->precedence < min_precedence) {
            return left;
        }
        tokens_.take();
        const Value right = binary_constant(found->precedence + 1);
        const bool unsure = found->depends_on_sign && (left < 0 || right < 0);
        left = unsure ? INT64_MAX : found->apply(left, right);
        if (!std::in_range<std::int32_t>(left)) {
            tokens_.fail("this constant can't be computed");
        }
    }
}

std::int64_t Parser::unary_constant() {
    const Nesting nesting(*this);
    const Token& token = tokens_.take();
    if (token.text == "+" || token.text == "-") {
        return token.text == "+" ? unary_constant() : -unary_constant();
    }
    if (token.text == "~" || token.text == "!") {
        return token.text == "~" ? ~unary_constant() : static_cast<Value>(unary_constant() == 0);
    }
    std::optional<Value> value;
    if (token.text == "(") {
        value = constant();
        tokens_.expect(")");
    } else if (token.text == "sizeof") {
        tokens_.expect("(");
        value = size_of(type_name());
        tokens_.expect(")");
    } else if (token.kind == Token::Kind::number) {
        value = integer_literal(token.text);
    } else if (const auto known = enumerators_.find(token.text); known != enumerators_.end()) {
        value = known->second;
    }
    if (!value) {
        throw Error(token.location, "expected an integer constant");
    }
    return *value;
}

} // namespace clc
