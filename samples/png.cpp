#include "png.hpp"

#include "base/files/replace_file.hpp"

#include <png.h>

#include <stdexcept>
#include <system_error>

namespace samples {

void write_png(const std::string& path, std::span<const Pixel> pixels, int width, int height) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(width);
    image.height = static_cast<png_uint_32>(height);
    image.format = PNG_FORMAT_RGBA;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, /*convert_to_8_bit=*/0,
                                  pixels.data(), /*row_stride=*/0, /*colormap=*/nullptr) == 0) {
        throw std::runtime_error("can't write '" + path + "': " + image.message);
    }
    bytes.resize(size);
    try {
        base::write_user_file(path, bytes);
    } catch (const std::system_error& error) {
        throw std::runtime_error("can't write '" + path + "': " + error.code().message());
    }
}

} // namespace samples
