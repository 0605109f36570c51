#include <clc/constants.hpp>

#include <cmath>

namespace clc {
namespace {

/// Only the member that fits the expression's type has a meaning.
struct Value {
    std::uint64_t integer = 0;
    double floating = 0;

    bool is_true() const { return integer != 0 || floating != 0; }
};

using Result = std::optional<Value>;

Value from_truth(bool truth) { return {.integer = truth ? 1U : 0U}; }

Result from_floating(Scalar scalar, double value) {
    if (is_floating(scalar)) {
        return Value{.floating = scalar == Scalar::float32 ? static_cast<float>(value) : value};
    }
    if (scalar == Scalar::boolean) {
        return from_truth(value != 0);
    }
    if (!(std::abs(value) < 0x1p63)) {
        return std::nullopt;
    }
    return Value{wrap_to(scalar, static_cast<std::uint64_t>(static_cast<std::int64_t>(value)))};
}

Result convert_value(const Value& value, Scalar from, Scalar to) {
    if (is_floating(from)) {
        return from_floating(to, value.floating);
    }
    if (!is_floating(to)) {
        return Value{wrap_to(to, value.integer)};
    }
    return from_floating(to, is_signed(from)
                                 ? static_cast<double>(static_cast<std::int64_t>(value.integer))
                                 : static_cast<double>(value.integer));
}

template <class Number> std::optional<bool> compare(std::string_view op, Number a, Number b) {
    if (op == "==" || op == "!=") {
        return (a == b) == (op == "==");
    }
    if (op == "<" || op == ">") {
        return op == "<" ? a < b : a > b;
    }
    if (op == "<=" || op == ">=") {
        return op == "<=" ? a <= b : a >= b;
    }
    return std::nullopt;
}

template <class Number> std::optional<Number> add_or_multiply(char op, Number a, Number b) {
    switch (op) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        return std::nullopt;
    }
}

std::optional<std::uint64_t> divide(char op, Scalar scalar, std::uint64_t a, std::uint64_t b) {
    const auto signed_a = static_cast<std::int64_t>(a);
    const auto signed_b = static_cast<std::int64_t>(b);
    if (b == 0) {
        return std::nullopt;
    }
    if (!is_signed(scalar)) {
        return op == '/' ? a / b : a % b;
    }
    if (signed_b == -1) {
        return op == '/' ? 0 - a : 0;
    }
    return static_cast<std::uint64_t>(op == '/' ? signed_a / signed_b : signed_a % signed_b);
}

std::optional<std::uint64_t> integer_operation(char op, Scalar scalar, std::uint64_t a,
                                               std::uint64_t b) {
    const std::uint64_t count = b % (size_of(scalar) * 8);
    switch (op) {
    case '/':
    case '%':
        return divide(op, scalar, a, b);
    case '<':
        return a << count;
    case '>':
        return is_signed(scalar) ? static_cast<std::uint64_t>(static_cast<std::int64_t>(a) >> count)
                                 : a >> count;
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    default:
        return add_or_multiply(op, a, b);
    }
}

Result apply_operator(const std::string& op, Scalar scalar, const Value& a, const Value& b) {
    if (is_floating(scalar)) {
        if (const auto truth = compare(op, a.floating, b.floating)) {
            return from_truth(*truth);
        }
        const auto value = op == "/" ? a.floating / b.floating
                                     : add_or_multiply(op.front(), a.floating, b.floating);
        return value ? from_floating(scalar, *value) : std::nullopt;
    }
    const auto truth = is_signed(scalar) ? compare(op, static_cast<std::int64_t>(a.integer),
                                                   static_cast<std::int64_t>(b.integer))
                                         : compare(op, a.integer, b.integer);
    if (truth) {
        return from_truth(*truth);
    }
    const auto value = integer_operation(op.front(), scalar, a.integer, b.integer);
    return value ? Result(Value{wrap_to(scalar, *value)}) : std::nullopt;
}

class Evaluator {
public:
    Result evaluate(const Expression& expression) {
        // Constants that are made of other constants can double the work with each one.
        constexpr std::size_t max_steps = 4096;
        if (!expression.type->is_scalar() || ++steps_ > max_steps) {
            return std::nullopt;
        }
        switch (expression.kind) {
        case Expression::Kind::integer:
        case Expression::Kind::floating:
            return Value{expression.integer, expression.floating};
        case Expression::Kind::variable:
            return variable(*expression.variable);
        case Expression::Kind::conversion:
        case Expression::Kind::cast:
        case Expression::Kind::prefix:
        case Expression::Kind::binary:
        case Expression::Kind::conditional: {
            const Result first = evaluate(expression[0]);
            return first ? operation(expression, *first) : std::nullopt;
        }
        default:
            return std::nullopt;
        }
    }

private:
    /// C99 has no such constants, but OpenCL compilers take them, as array sizes too.
    Result variable(const Variable& variable) {
        const bool is_fixed = is_read_only(variable.type) && !variable.type.is_volatile;
        return is_fixed && variable.initializer != nullptr ? evaluate(*variable.initializer)
                                                           : std::nullopt;
    }

    Result operation(const Expression& expression, const Value& first) {
        const std::string& op = expression.text;
        const Scalar scalar = expression[0].type->scalar;
        if (expression.is(Expression::Kind::conditional)) {
            return evaluate(expression[first.is_true() ? 1 : 2]);
        }
        if (expression.is(Expression::Kind::prefix)) {
            return prefix(op, scalar, first);
        }
        if (!expression.is(Expression::Kind::binary)) {
            return convert_value(first, scalar, expression.type->scalar);
        }
        const bool is_logical = op == "&&" || op == "||";
        if (is_logical && first.is_true() == (op == "||")) {
            return from_truth(first.is_true());
        }
        const Result second = evaluate(expression[1]);
        if (!second) {
            return std::nullopt;
        }
        return is_logical ? from_truth(second->is_true())
                          : apply_operator(op, scalar, first, *second);
    }

    static Result prefix(const std::string& op, Scalar scalar, const Value& value) {
        if (op == "!") {
            return from_truth(!value.is_true());
        }
        if (op == "~") {
            return Value{wrap_to(scalar, ~value.integer)};
        }
        return op == "+" || op == "-" ? apply_operator(op, scalar, {}, value) : std::nullopt;
    }

    std::size_t steps_ = 0;
};

} // namespace

std::uint64_t wrap_to(Scalar scalar, std::uint64_t value) {
    if (scalar == Scalar::boolean) {
        return value != 0 ? 1 : 0;
    }
    const std::size_t spare_bits = 64 - (size_of(scalar) * 8);
    const std::uint64_t high = value << spare_bits;
    return is_signed(scalar)
               ? static_cast<std::uint64_t>(static_cast<std::int64_t>(high) >> spare_bits)
               : high >> spare_bits;
}

std::optional<std::uint64_t> integer_constant(const Expression& expression) {
    const Result value =
        expression.type->is_integer() ? Evaluator().evaluate(expression) : std::nullopt;
    return value ? std::optional(value->integer) : std::nullopt;
}

} // namespace clc
