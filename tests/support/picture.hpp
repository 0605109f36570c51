#pragma once

#include "support/catch.hpp"
#include "support/files.hpp"

#include <png.h>

namespace test {

/// Fails the test unless the file is a PNG of that size.
inline std::vector<unsigned char> read_rgb(const Path& file, unsigned columns, unsigned rows) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, file.string().c_str()) != 0);
    REQUIRE(image.width == columns);
    REQUIRE(image.height == rows);
    image.format = PNG_FORMAT_RGB;
    std::vector<unsigned char> rgb(std::size_t{3} * columns * rows);
    REQUIRE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr) != 0);
    return rgb;
}

} // namespace test
