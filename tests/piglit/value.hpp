#pragma once

#include <kiln/kiln.hpp>

namespace piglit {

/// What an `arg_in` or an `arg_out` line says.
struct Value {
    enum class Kind : std::uint8_t { plain, buffer, null_buffer, image, sampler };

    std::size_t index = 0;
    Kind kind = Kind::plain;
    /// One lane of an element, and how many lanes there are.
    kiln::Type lane{};
    std::size_t width = 1;
    /// As they lie on the device.
    std::vector<std::byte> bytes{};
    double tolerance = 0;
    bool tolerance_is_ulp = false;
    /// Those of an image or a sampler.
    std::map<std::string, std::string> properties{};
};

/// Throws std::exception for a line that it doesn't understand.
Value read_value(const std::string& line);

/// Says where `actual` is further from `expected` than its tolerance; empty if it is nowhere.
std::string first_difference(const Value& expected, std::span<const std::byte> actual);

} // namespace piglit
