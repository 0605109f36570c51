// The strtod of msvcrt.dll reads no hexadecimal numbers and doesn't round correctly, so this builds
// the same on std::from_chars.
#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

#include <charconv>
#include <limits>

namespace base {
namespace {

/// For a number that no type holds: whether it is too large, rather than too small.
bool is_huge(std::string_view number, bool is_hexadecimal) {
    const std::string_view digits =
        number.substr(0, number.find_first_of(is_hexadecimal ? "pP" : "eE"));
    std::string_view rest = number.substr(std::min(digits.size() + 1, number.size()));
    const bool is_negative = take_prefix(rest, "-");
    take_prefix(rest, "+");
    const auto exponent =
        static_cast<double>(rest.empty() ? 0 : take_number(rest).value_or(SIZE_MAX));
    const double places = static_cast<double>(std::min(digits.find('.'), digits.size())) -
                          static_cast<double>(digits.find_first_not_of("0."));
    return (places * (is_hexadecimal ? 4 : 1)) + (is_negative ? -exponent : exponent) > 0;
}

template <class Real> Real take_real(std::string_view& text) {
    std::string_view rest =
        text.substr(std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size()));
    const bool is_negative = take_prefix(rest, "-");
    if (!is_negative) {
        take_prefix(rest, "+");
    }
    const bool is_hexadecimal = rest.find_first_of("0123456789abcdefABCDEF.", 2) == 2 &&
                                (take_prefix(rest, "0x") || take_prefix(rest, "0X"));
    Real value = 0;
    const auto [end, error] =
        std::from_chars(rest.data(), rest.data() + rest.size(), value,
                        is_hexadecimal ? std::chars_format::hex : std::chars_format::general);
    if (error == std::errc::invalid_argument || rest.starts_with('-')) {
        return 0;
    }
    if (error == std::errc::result_out_of_range && is_huge({rest.data(), end}, is_hexadecimal)) {
        value = std::numeric_limits<Real>::infinity();
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return is_negative ? -value : value;
}

} // namespace

double take_double(std::string_view& text) { return take_real<double>(text); }

float take_float(std::string_view& text) { return take_real<float>(text); }

} // namespace base
