#pragma once

#include <kiln/vec.hpp>

#include <cstdint>
#include <span>
#include <string>

namespace samples {

/// Red, green, blue and alpha.
using Pixel = kiln::Vec<std::uint8_t, 4>;

/// Writes row-major pixels as a PNG file, which is replaced whole or not at all. Throws
/// std::runtime_error.
void write_png(const std::string& path, std::span<const Pixel> pixels, int width, int height);

} // namespace samples
