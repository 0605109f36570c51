#include "compiler/emit/literals.hpp"

#include <fmt/core.h>

#include <cmath>

namespace clc {
namespace {

template <class Real> std::string real_literal(Real value, const char* suffix) {
    // Infinity and NaN are written as divisions, since the NVRTC of CUDA 12.1 has no constants for
    // them. It gives 0 / 0 a minus sign, so a positive NaN is written negated.
    if (!std::isfinite(value)) {
        const bool needs_minus = std::signbit(value) != std::isnan(value);
        return fmt::format("{0}({1}.0{2} / 0.0{2})", needs_minus ? "-" : "",
                           std::isnan(value) ? 0 : 1, suffix);
    }
    const std::string digits = fmt::format("{}", value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + suffix;
}

} // namespace

std::string integer_literal(Scalar scalar, std::uint64_t value, const char* wide_suffix) {
    const char* const size = size_of(scalar) == 8 ? wide_suffix : "";
    if (!is_signed(scalar)) {
        return fmt::format("{}U{}", value, size);
    }
    const auto number = static_cast<std::int64_t>(value);
    // The lowest number's digits alone would make a wider literal.
    const bool is_lowest = number == (size_of(scalar) == 8 ? INT64_MIN : INT32_MIN);
    return is_lowest ? fmt::format("({}{} - 1)", number + 1, size)
                     : fmt::format("{}{}", number, size);
}

std::string floating_literal(Scalar scalar, double value) {
    return scalar == Scalar::float32 ? real_literal(static_cast<float>(value), "f")
                                     : real_literal(value, "");
}

std::string string_literal(std::string_view bytes) {
    std::string text = "\"";
    for (const char c : bytes) {
        if (c == '\n') {
            text += "\\n";
        } else if (c < ' ' || c > '~') {
            text += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
        } else {
            text += c == '"' || c == '\\' || c == '?' ? "\\" : "";
            text += c;
        }
    }
    return text + '"';
}

} // namespace clc
