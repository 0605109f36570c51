#include "compiler/analysis/arithmetic.hpp"

#include <cmath>

namespace clc {
namespace {

constexpr double max_half = 65504;

Constant from_truth(bool truth) { return {.integer = truth ? 1U : 0U}; }

/// An integer goes to a float in one step: through a double it could be rounded twice.
template <class Integer> Constant integer_to_floating(Integer value, Scalar to) {
    return {.floating = to == Scalar::float32 ? static_cast<float>(value)
                                              : round_to(to, static_cast<double>(value))};
}

std::optional<Constant> floating_to_integer(double value, Scalar to) {
    if (value >= 0 && value < 0x1p64) {
        return Constant{wrap_to(to, static_cast<std::uint64_t>(value))};
    }
    if (value < 0 && value >= -0x1p63) {
        return Constant{wrap_to(to, static_cast<std::uint64_t>(static_cast<std::int64_t>(value)))};
    }
    return std::nullopt;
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
    // The lowest number divided by -1 would trap on the host.
    if (signed_b == -1) {
        return op == '/' ? 0 - a : 0;
    }
    return static_cast<std::uint64_t>(op == '/' ? signed_a / signed_b : signed_a % signed_b);
}

/// `op` is the operator's first character, so '<' and '>' are the shifts.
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

double round_to(Scalar scalar, double value) {
    if (scalar == Scalar::float16 && std::isfinite(value)) {
        // A half has 11 digits, and fewer below 2^-14.
        const double step = std::ldexp(1.0, std::max(std::ilogb(value), -14) - 10);
        const double rounded = std::copysign(value - std::remainder(value, step), value);
        return std::abs(rounded) > max_half ? std::copysign(HUGE_VAL, value) : rounded;
    }
    return scalar == Scalar::float32 ? static_cast<float>(value) : value;
}

std::uint16_t bits_of_half(double value) {
    const double size = std::abs(value);
    int bits = std::isnan(value) ? 0x7e00 : 0x7c00;
    if (std::isfinite(value)) {
        // The leading digit adds one to the exponent's field.
        const int exponent = std::max(std::ilogb(size), -14);
        bits = ((exponent + 14) * 1024) + static_cast<int>(std::ldexp(size, 10 - exponent));
    }
    return static_cast<std::uint16_t>(bits + (std::signbit(value) ? 0x8000 : 0));
}

std::optional<Constant> convert_constant(const Constant& value, Scalar from, Scalar to) {
    if (to == Scalar::boolean) {
        return from_truth(value.is_true());
    }
    if (is_floating(from)) {
        return is_floating(to) ? Constant{.floating = round_to(to, value.floating)}
                               : floating_to_integer(value.floating, to);
    }
    if (!is_floating(to)) {
        return Constant{wrap_to(to, value.integer)};
    }
    return is_signed(from) ? integer_to_floating(static_cast<std::int64_t>(value.integer), to)
                           : integer_to_floating(value.integer, to);
}

std::optional<Constant> apply_prefix(std::string_view op, Scalar scalar, const Constant& value) {
    if (op == "!") {
        return from_truth(!value.is_true());
    }
    if (op == "~") {
        return Constant{wrap_to(scalar, ~value.integer)};
    }
    if (op == "-") {
        return is_floating(scalar) ? Constant{.floating = -value.floating}
                                   : Constant{wrap_to(scalar, 0 - value.integer)};
    }
    return op == "+" ? std::optional(value) : std::nullopt;
}

std::optional<Constant> apply_binary(std::string_view op, Scalar scalar, const Constant& a,
                                     const Constant& b) {
    if (op == "&&" || op == "||") {
        return from_truth(op == "&&" ? a.is_true() && b.is_true() : a.is_true() || b.is_true());
    }
    if (is_floating(scalar)) {
        if (const auto truth = compare(op, a.floating, b.floating)) {
            return from_truth(*truth);
        }
        const auto value = op == "/" ? a.floating / b.floating
                                     : add_or_multiply(op.front(), a.floating, b.floating);
        if (!value) {
            return std::nullopt;
        }
        // The sign of a NaN that arithmetic makes would be the host's.
        return Constant{.floating = std::isnan(*value) ? NAN : round_to(scalar, *value)};
    }
    const auto truth = is_signed(scalar) ? compare(op, static_cast<std::int64_t>(a.integer),
                                                   static_cast<std::int64_t>(b.integer))
                                         : compare(op, a.integer, b.integer);
    if (truth) {
        return from_truth(*truth);
    }
    const auto value = integer_operation(op.front(), scalar, a.integer, b.integer);
    return value ? std::optional(Constant{wrap_to(scalar, *value)}) : std::nullopt;
}

} // namespace clc
