// Conversions to and from IEEE 754's 16-bit format, rounding to nearest, ties to even.
#include <kiln/half.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace kiln {
namespace {

constexpr unsigned sign_bit = 0x8000;
constexpr unsigned infinity_bits = 0x7C00;
constexpr unsigned quiet_nan_bits = 0x7E00;
constexpr int fraction_bits = 10;
constexpr int min_exponent = -14;
/// Halfway between the largest finite value and 2^16.
constexpr double first_infinite = 65520.0;

unsigned encode(double magnitude) {
    if (std::isnan(magnitude)) {
        return quiet_nan_bits;
    }
    if (magnitude >= first_infinite) {
        return infinity_bits;
    }
    const int exponent = std::max(std::ilogb(magnitude), min_exponent);
    const double steps = std::ldexp(magnitude, fraction_bits - exponent);
    const double rounded = steps - std::remainder(steps, 1.0);
    // The leading bit of a normal number, and a carry from rounding, add to the exponent field.
    return static_cast<unsigned>((exponent - min_exponent) << fraction_bits) +
           static_cast<unsigned>(rounded);
}

float decode(unsigned bits) {
    if (bits >= infinity_bits) {
        using Limits = std::numeric_limits<float>;
        return bits == infinity_bits ? Limits::infinity() : Limits::quiet_NaN();
    }
    const unsigned scale = std::max(bits >> fraction_bits, 1U) - 1;
    const auto steps = static_cast<float>(bits - (scale << fraction_bits));
    return std::ldexp(steps, static_cast<int>(scale) + min_exponent - fraction_bits);
}

} // namespace

half::half(double value) noexcept
    : bits_(static_cast<std::uint16_t>(encode(std::abs(value)) |
                                       (std::signbit(value) ? sign_bit : 0U))) {}

half::operator float() const noexcept {
    const float magnitude = decode(bits_ & ~sign_bit);
    return (bits_ & sign_bit) != 0 ? -magnitude : magnitude;
}

} // namespace kiln
