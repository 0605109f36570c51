#include "compiler/analysis/loss.hpp"

#include "compiler/analysis/constants.hpp"
#include "compiler/preprocess/operators.hpp"

#include <bit>
#include <cmath>

namespace clc {
namespace {

std::size_t bits_in(Scalar scalar) { return scalar == Scalar::boolean ? 1 : size_of(scalar) * 8; }

/// An upper bound on the bits that an integer expression's value needs: 8 for `x & 255`.
std::size_t bits_needed(const Expression& value) {
    using Kind = Expression::Kind;
    const std::size_t all = bits_in(value.type->scalar);
    const std::string& op = value.text;
    if (value.is(Kind::integer)) {
        return std::min<std::size_t>(all, std::bit_width(value.integer));
    }
    if (value.is(Kind::conversion) && value[0].type->is_integer()) {
        // A negative number fills the wider type with ones.
        return is_signed(value[0].type->scalar) && !value[0].is(Kind::integer)
                   ? all
                   : std::min(all, bits_needed(value[0]));
    }
    if (value.is(Kind::conditional)) {
        return std::max(bits_needed(value[1]), bits_needed(value[2]));
    }
    if (value.is(Kind::binary) && op == "&") {
        return std::min(bits_needed(value[0]), bits_needed(value[1]));
    }
    const bool is_truth = (value.is(Kind::binary) || value.is(Kind::prefix)) &&
                          (is_comparison(op) || op == "&&" || op == "||" || op == "!");
    return is_truth ? 1 : all;
}

Loss loss_of_integer(std::uint64_t value, Scalar from, Scalar to) {
    const bool is_negative = is_signed(from) && static_cast<std::int64_t>(value) < 0;
    const auto fits = [&](Scalar type) {
        const bool stays_negative = is_signed(type) && static_cast<std::int64_t>(value) < 0;
        return wrap_to(type, value) == value && stays_negative == is_negative;
    };
    if (fits(to)) {
        return Loss::none;
    }
    return fits(integer_of_size(size_of(to), !is_signed(to))) ? Loss::sign : Loss::range;
}

Loss loss_of_floating(double value, Scalar to) {
    if (is_floating(to)) {
        const double rounded = round_to(to, value);
        const bool is_in_range =
            std::isinf(rounded) == std::isinf(value) && (rounded == 0) == (value == 0);
        return is_in_range ? Loss::none : Loss::range;
    }
    if (value != std::trunc(value)) {
        return Loss::fraction;
    }
    const double end = std::ldexp(1.0, static_cast<int>(bits_in(to)) - (is_signed(to) ? 1 : 0));
    return value < end && value >= (is_signed(to) ? -end : 0) ? Loss::none : Loss::range;
}

} // namespace

Loss loss_in_converting(const Expression& value, Scalar to) {
    const Scalar from = value.type->scalar;
    if (to == Scalar::boolean || (is_floating(to) && from <= to)) {
        return Loss::none;
    }
    if (const std::optional<Constant> constant = constant_of(value)) {
        return is_floating(from) ? loss_of_floating(constant->floating, to)
                                 : loss_of_integer(constant->integer, from, to);
    }
    if (is_floating(from)) {
        return is_floating(to) ? Loss::precision : Loss::fraction;
    }
    return bits_needed(value) > bits_in(to) ? Loss::range : Loss::none;
}

} // namespace clc
