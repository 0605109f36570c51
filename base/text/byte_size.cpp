#include "base/text/byte_size.hpp"

#include "base/text/words.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace base {
namespace {

std::optional<double> unit_size(std::string_view unit) {
    if (unit.empty() || unit == "b") {
        return 1.0;
    }
    const std::size_t power = std::string_view("kmgt").find(unit.front());
    const std::string_view rest = unit.substr(1);
    if (power == std::string_view::npos || !(rest.empty() || rest == "ib" || rest == "b")) {
        return std::nullopt;
    }
    return std::pow(rest == "b" ? 1000.0 : 1024.0, static_cast<double>(power + 1));
}

} // namespace

std::optional<std::uint64_t> parse_byte_size(std::string_view text) {
    const std::string lower = lower_case(trim(text));
    const char* const last = lower.data() + lower.size();
    double count = 0;
    const auto [end, error] = std::from_chars(lower.data(), last, count, std::chars_format::fixed);
    const std::optional<double> unit = unit_size(trim({end, last}));
    if (error != std::errc() || !unit) {
        return std::nullopt;
    }
    const double bytes = count * *unit;
    const bool in_range = bytes >= 0 && bytes < 0x1p63;
    return in_range ? std::optional(static_cast<std::uint64_t>(bytes)) : std::nullopt;
}

std::string format_byte_size(std::uint64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    std::size_t unit = 0;
    while (bytes != 0 && bytes % 1024 == 0 && unit + 1 < units.size()) {
        bytes /= 1024;
        ++unit;
    }
    return std::to_string(bytes) + units.at(unit);
}

} // namespace base
