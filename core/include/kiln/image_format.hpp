#pragma once

#include <kiln/type.hpp>

namespace kiln {

/// The channels of a pixel. A missing green or blue reads as 0, and a missing alpha as 1.
enum class Channels : std::uint8_t { r = 1, rg = 2, rgba = 4 };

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
    constexpr std::array names{"r", "rg", "rgba"};
    return names.at(static_cast<std::size_t>(channels) / 2);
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
    constexpr std::size_t channel_count() const { return static_cast<std::size_t>(channels); }
    /// The bytes in a pixel.
    constexpr std::size_t pixel_size() const { return channel().size * channel_count(); }

    friend constexpr bool operator==(const ImageFormat&, const ImageFormat&) = default;
};

} // namespace kiln
