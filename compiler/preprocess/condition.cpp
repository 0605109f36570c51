// Evaluates the expression of an `#if`.
#include "compiler/preprocess/condition.hpp"

#include "compiler/preprocess/literals.hpp"
#include "compiler/preprocess/operators.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <utility>

namespace clc {
namespace {

// A condition is computed in the widest integer type, and OpenCL drivers give that 128 bits.
using WideUnsigned = boost::multiprecision::uint128_t;
constexpr unsigned wide_width = 128;

WideUnsigned negated(const WideUnsigned& bits) { return ~bits + 1; }

struct WideInteger {
    WideUnsigned bits = 0;
    bool is_unsigned = false;

    bool has_top_bit() const { return bit_test(bits, wide_width - 1); }
    /// As a signed number's.
    WideUnsigned magnitude() const { return has_top_bit() ? negated(bits) : bits; }
};

WideInteger wide_truth(bool truth) { return {truth ? 1U : 0U}; }

bool is_less(const WideInteger& a, const WideInteger& b) {
    const bool signs_differ =
        !a.is_unsigned && !b.is_unsigned && a.has_top_bit() != b.has_top_bit();
    return signs_differ ? a.has_top_bit() : a.bits < b.bits;
}

WideInteger wide_shift(std::string_view op, WideInteger value, const WideUnsigned& count) {
    const unsigned places = count < wide_width ? static_cast<unsigned>(count) : wide_width - 1;
    if (op == "<<") {
        value.bits = count < wide_width ? value.bits << places : 0;
    } else {
        const bool is_negative = !value.is_unsigned && value.has_top_bit();
        value.bits = is_negative ? ~(~value.bits >> places) : value.bits >> places;
    }
    return value;
}

/// `b` is not zero.
WideUnsigned wide_division(char op, const WideInteger& a, const WideInteger& b) {
    if (a.is_unsigned || b.is_unsigned) {
        return op == '/' ? a.bits / b.bits : a.bits % b.bits;
    }
    const WideUnsigned result =
        op == '/' ? a.magnitude() / b.magnitude() : a.magnitude() % b.magnitude();
    const bool is_negative = a.has_top_bit() != (op == '/' && b.has_top_bit());
    return is_negative ? negated(result) : result;
}

WideInteger wide_operation(std::string_view op, const WideInteger& a, const WideInteger& b) {
    if (op == "&&" || op == "||") {
        return wide_truth(op == "&&" ? a.bits != 0 && b.bits != 0 : a.bits != 0 || b.bits != 0);
    }
    if (op == "==" || op == "!=") {
        return wide_truth((a.bits == b.bits) == (op == "=="));
    }
    if (op == "<" || op == ">=") {
        return wide_truth(is_less(a, b) == (op == "<"));
    }
    if (op == ">" || op == "<=") {
        return wide_truth(is_less(b, a) == (op == ">"));
    }
    const bool is_unsigned = a.is_unsigned || b.is_unsigned;
    switch (op.front()) {
    case '+':
        return {a.bits + b.bits, is_unsigned};
    case '-':
        return {a.bits - b.bits, is_unsigned};
    case '*':
        return {a.bits * b.bits, is_unsigned};
    case '&':
        return {a.bits & b.bits, is_unsigned};
    case '|':
        return {a.bits | b.bits, is_unsigned};
    case '^':
        return {a.bits ^ b.bits, is_unsigned};
    case '/':
    case '%':
        return {b.bits == 0 ? 0 : wide_division(op.front(), a, b), is_unsigned};
    default:
        return wide_shift(op, a, b.bits);
    }
}

/// Parses and computes in one pass. Each function takes `is_used`, which is false on the side of
/// `&&`, `||` or `?:` that doesn't count: there a division by zero is no error.
class ConditionReader {
public:
    ConditionReader(Expander& expander, Location directive)
        : expander_(expander), directive_(directive), token_(expander.next()) {}

    bool read() {
        const WideInteger value = comma_list(/*is_used=*/true);
        if (!token_.is(Token::Kind::end)) {
            fail_expecting("an operator");
        }
        return value.bits != 0;
    }

private:
    bool accept(char punctuator) {
        const bool found = token_.is(punctuator);
        token_ = found ? expander_.next() : token_;
        return found;
    }

    void expect(char punctuator) {
        if (!accept(punctuator)) {
            fail_expecting({'\'', punctuator, '\''});
        }
    }

    [[noreturn]] void fail_expecting(const std::string& what) const {
        if (token_.is(Token::Kind::end)) {
            throw Error(directive_, "expected " + what + " before the end of the condition");
        }
        throw Error(token_.location, "expected " + what + " in the condition, but found '" +
                                         std::string(token_.text) + "'");
    }

    /// Calls `read` with the counter `depth` raised by one. Throws Error past a limit, which bounds
    /// the recursion.
    template <class Read> WideInteger nested(std::size_t& depth, const Read& read) {
        constexpr std::size_t max_parentheses = 256;
        constexpr std::size_t max_signs = 1024;
        ++depth;
        if (parentheses_ > max_parentheses || signs_ > max_signs) {
            throw Error(directive_,
                        "a condition is beyond the limit of " + std::to_string(max_parentheses) +
                            " nested parentheses, or of " + std::to_string(max_signs) + " signs");
        }
        const WideInteger value = read();
        --depth;
        return value;
    }

    WideInteger comma_list(bool is_used) {
        WideInteger value = conditional(is_used);
        while (accept(',')) {
            value = conditional(is_used);
        }
        return value;
    }

    WideInteger conditional(bool is_used) {
        WideInteger test = binary(1, is_used);
        if (!accept('?')) {
            return test;
        }
        return nested(signs_, [&]() -> WideInteger {
            const WideInteger if_true = comma_list(is_used && test.bits != 0);
            expect(':');
            const WideInteger if_false = conditional(is_used && test.bits == 0);
            return {test.bits != 0 ? if_true.bits : if_false.bits,
                    if_true.is_unsigned || if_false.is_unsigned};
        });
    }

    WideInteger binary(int min_precedence, bool is_used) {
        WideInteger left = unary(is_used);
        while (precedence_of(token_.text) >= min_precedence) {
            const RawToken op = std::exchange(token_, expander_.next());
            const bool short_circuits = op.text == (left.bits == 0 ? "&&" : "||");
            const WideInteger right =
                binary(precedence_of(op.text) + 1, is_used && !short_circuits);
            if (is_used && right.bits == 0 && (op.is('/') || op.is('%'))) {
                throw Error(op.location, "the condition divides by zero");
            }
            left = wide_operation(op.text, left, right);
        }
        return left;
    }

    WideInteger unary(bool is_used) {
        if (accept('(')) {
            const WideInteger value = nested(parentheses_, [&] { return comma_list(is_used); });
            expect(')');
            return value;
        }
        const std::string_view op = token_.text;
        if (!accept('+') && !accept('-') && !accept('~') && !accept('!')) {
            const WideInteger value = operand();
            token_ = expander_.next();
            return value;
        }
        const WideInteger value = nested(signs_, [&] { return unary(is_used); });
        if (op == "!") {
            return wide_truth(value.bits == 0);
        }
        return op == "~" ? WideInteger{~value.bits, value.is_unsigned}
                         : wide_operation(op, {}, value);
    }

    /// Leaves the operand's last token as the current one.
    WideInteger operand() {
        if (token_.text == "defined") {
            return wide_truth(read_defined());
        }
        if (token_.is(Token::Kind::identifier)) {
            return wide_truth(token_.text == "true");
        }
        const Token literal{token_.kind, std::string(token_.text), token_.location};
        if (token_.is(Token::Kind::character)) {
            const std::int64_t value = read_character(literal);
            return {value < 0 ? negated(-value) : WideUnsigned(value)};
        }
        const NumberLiteral number =
            token_.is(Token::Kind::number) ? read_number(literal) : NumberLiteral{};
        if (!token_.is(Token::Kind::number) || number.is_floating) {
            fail_expecting("an integer");
        }
        return {number.integer, number.has_unsigned_suffix};
    }

    bool read_defined() {
        token_ = expander_.next_unexpanded();
        const bool has_parentheses = token_.is('(');
        token_ = has_parentheses ? expander_.next_unexpanded() : token_;
        if (token_.name == nullptr) {
            fail_expecting("a macro's name");
        }
        const bool is_defined = expander_.is_defined(*token_.name);
        token_ = has_parentheses ? expander_.next_unexpanded() : token_;
        if (has_parentheses && !token_.is(')')) {
            fail_expecting("')'");
        }
        return is_defined;
    }

    Expander& expander_;
    Location directive_;
    RawToken token_;
    /// How deeply parentheses are nested here, and unary operators or `?:`.
    std::size_t parentheses_ = 0;
    std::size_t signs_ = 0;
};

} // namespace

bool evaluate_condition(RawTokens line, Location directive, Expander& expander) {
    const Expander::Directive reading(expander, std::move(line));
    return ConditionReader(expander, directive).read();
}

} // namespace clc
