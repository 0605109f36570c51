#pragma once

#include <kiln/type.hpp>

namespace kiln {

/// The channels of a pixel. A missing green or blue reads as 0, and a missing alpha as 1.
/// Kernels always see red, green, blue and alpha, whatever their order in memory is. `bgra` and
/// `argb` take the types of 8 bits. The sRGB orders take `unorm8`, and kernels see linear colours.
enum class Channels : std::uint8_t { r = 1, rg = 2, rgba = 4, bgra, argb, srgba, sbgra };

/// Which of OpenCL C's image types takes an image.
enum class ImageKind : std::uint8_t {
    image1d,
    image1d_buffer,
    image1d_array,
    image2d,
    image2d_array,
    image3d,
};

/// How a channel is stored. Kernels access the int types with read_imagei and write_imagei, the
/// uint types with the `ui` forms, and the others as floats: unorm from 0 to 1, and snorm from -1
/// to 1.
enum class ChannelType : std::uint8_t {
    snorm8,
    snorm16,
    unorm8,
    unorm16,
    int8,
    int16,
    int32,
    uint8,
    uint16,
    uint32,
    float16,
    float32,
};

/// The enumerator's name, such as "rgba".
constexpr const char* to_string(Channels channels) {
    constexpr std::array names{"", "r", "rg", "", "rgba", "bgra", "argb", "srgba", "sbgra"};
    return names.at(static_cast<std::size_t>(channels));
}
/// The name of OpenCL C's type, such as "image2d_t".
constexpr const char* to_string(ImageKind kind) {
    constexpr std::array names{"image1d_t", "image1d_buffer_t", "image1d_array_t",
                               "image2d_t", "image2d_array_t",  "image3d_t"};
    return names.at(static_cast<std::size_t>(kind));
}
/// The enumerator's name, such as "unorm8".
constexpr const char* to_string(ChannelType type) {
    constexpr std::array names{"snorm8", "snorm16", "unorm8", "unorm16", "int8",    "int16",
                               "int32",  "uint8",   "uint16", "uint32",  "float16", "float32"};
    return names.at(static_cast<std::size_t>(type));
}

/// The layout of a pixel. Plugins share this struct, so it never gains a member.
struct ImageFormat {
    Channels channels = Channels::rgba;
    ChannelType type = ChannelType::float32;

    /// How the host stores one channel.
    constexpr Type channel() const {
        constexpr std::array types{
            type_of<std::int8_t>,   type_of<std::int16_t>, type_of<std::uint8_t>,
            type_of<std::uint16_t>, type_of<std::int8_t>,  type_of<std::int16_t>,
            type_of<std::int32_t>,  type_of<std::uint8_t>, type_of<std::uint16_t>,
            type_of<std::uint32_t>, type_of<half>,         type_of<float>};
        return types.at(static_cast<std::size_t>(type));
    }
    /// 1, 2 or 4.
    constexpr std::size_t channel_count() const {
        return static_cast<std::size_t>(channels < Channels::rgba ? channels : Channels::rgba);
    }
    /// The bytes in a pixel.
    constexpr std::size_t pixel_size() const { return channel().size * channel_count(); }

    friend constexpr bool operator==(const ImageFormat&, const ImageFormat&) = default;
};

} // namespace kiln
