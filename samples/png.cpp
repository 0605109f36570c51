#include "png.hpp"

#include <png.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>

namespace samples {

void write_png(const std::string& path, std::span<const Pixel> pixels, int width, int height) {
    namespace fs = std::filesystem;
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(width);
    image.height = static_cast<png_uint_32>(height);
    image.format = PNG_FORMAT_RGBA;

    // A pipe or a device can't be replaced, so it is written to directly.
    std::error_code error;
    const bool in_place = fs::exists(path, error) && !fs::is_regular_file(path, error);
    const bool replaces = fs::is_regular_file(path, error);
    const std::string real = replaces ? fs::canonical(path).string() : path;
    const std::string written = in_place ? path : real + ".tmp" + std::to_string(::getpid());
    std::FILE* const file = std::fopen(written.c_str(), "wb");
    bool ok = file != nullptr &&
              png_image_write_to_stdio(&image, file, 0, pixels.data(), 0, nullptr) != 0;
    ok = file != nullptr && std::fclose(file) == 0 && ok;
    if (ok && replaces) {
        fs::permissions(written, fs::status(real, error).permissions(), error);
    }
    if (!ok || (!in_place && std::rename(written.c_str(), real.c_str()) != 0)) {
        const std::string cause = std::generic_category().message(errno);
        if (!in_place) {
            fs::remove(written, error);
        }
        throw std::runtime_error("can't write '" + path + "': " + cause);
    }
}

} // namespace samples
