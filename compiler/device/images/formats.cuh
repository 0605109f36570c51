// Between the channels that an image stores and those that a kernel sees, for where no hardware
// converts them. A pixel is four words: the bits of floats or of ints.
#pragma once

#include "images/sampler.cuh"
#include "target/half.cuh"
#include "types/traits.cuh"

// As OpenCL numbers them.
enum ChannelOrder {
    order_r = 0x10b0,
    order_rg = 0x10b2,
    order_rgba = 0x10b5,
    order_bgra,
    order_argb
};
enum { order_srgba = 0x10c1, order_sbgra };
enum ChannelType { snorm8 = 0x10d0, snorm16, unorm8, unorm16 };
enum { sint8 = 0x10d7, sint16, sint32, uint8, uint16, uint32, float16, float32 };

// What `decode` and `encode` need to know of an image. It is small enough to pass in registers.
struct PixelFormat {
    int channels, channel_order, channel_type;
};
template <class Image> __device__ PixelFormat format_of(const Image& image) {
    return {image.channels, image.channel_order, image.channel_type};
}

// From the order in memory to red, green, blue and alpha.
template <class T> __device__ Vec4<T> in_rgba(Vec4<T> stored, int order) {
    const auto [a, b, c, d] = stored.s;
    return order == order_bgra || order == order_sbgra ? Vec4<T>{c, b, a, d}
           : order == order_argb                       ? Vec4<T>{b, c, d, a}
                                                       : stored;
}

__device__ inline float to_linear(float x) {
    return x <= 0.04045f ? x / 12.92f : ::powf((x + 0.055f) / 1.055f, 2.4f);
}
__device__ inline float to_srgb(float x) {
    return x < 0.0031308f ? 12.92f * x : 1.055f * ::powf(x, 1 / 2.4f) - 0.055f;
}

template <class Curve> __device__ Vec4<uint> with_colours(Vec4<uint> pixel, Curve curve) {
    return pixel.make(
        [&](int at) { return at == 3 ? pixel.s[at] : as<uint>(curve(as<float>(pixel.s[at]))); });
}

// A kernel's pixel in the order of memory, and for an sRGB image on its curve.
__device__ inline Vec4<uint> in_stored_order(Vec4<uint> pixel, int order) {
    if (order >= order_srgba) {
        pixel = with_colours(pixel, [](float x) { return to_srgb(x); });
    }
    return order == order_argb ? Vec4<uint>{pixel.s[3], pixel.s[0], pixel.s[1], pixel.s[2]}
                               : in_rgba(pixel, order);
}

template <class Stored, class Decode>
__device__ Vec4<uint> decode_channels(const char* pixel, int channels, Decode decode) {
    return Vec4<uint>::make([&](int at) {
        Stored channel = 0;
        if (at < channels) {
            memcpy(&channel, (const Stored*)pixel + at, sizeof channel);
        }
        return as<uint>(decode(channel));
    });
}

__device__ inline Vec4<uint> widen_channels(const char* pixel, int channels, int type) {
    const auto same = [](int value) { return value; };
    const auto over = [](float highest) {
        return [=](float value) { return ::fmaxf(value / highest, -1.0f); };
    };
    switch (type) {
    case snorm8:
        return decode_channels<signed char>(pixel, channels, over(127));
    case snorm16:
        return decode_channels<short>(pixel, channels, over(32767));
    case unorm8:
        return decode_channels<uchar>(pixel, channels, over(255));
    case unorm16:
        return decode_channels<ushort>(pixel, channels, over(65535));
    case sint8:
        return decode_channels<signed char>(pixel, channels, same);
    case sint16:
        return decode_channels<short>(pixel, channels, same);
    case uint8:
        return decode_channels<uchar>(pixel, channels, same);
    case uint16:
        return decode_channels<ushort>(pixel, channels, same);
    case float16:
        return decode_channels<ushort>(pixel, channels,
                                       [](ushort bits) { return from_half(bits); });
    default:
        return decode_channels<int>(pixel, channels, same);
    }
}

// The channels that the format lacks are 0, alpha too.
__device__ inline Vec4<uint> decode(const char* pixel, PixelFormat format) {
    const Vec4<uint> bits =
        in_rgba(widen_channels(pixel, format.channels, format.channel_type), format.channel_order);
    return format.channel_order >= order_srgba
               ? with_colours(bits, [](float x) { return to_linear(x); })
               : bits;
}

template <class Stored, class Given, class Encode>
__device__ void encode_channels(char* pixel, int channels, Vec4<uint> bits, Encode encode) {
    const auto set = [&](int at) {
        const Stored channel = encode(as<Given>(bits.s[at]));
        memcpy((Stored*)pixel + at, &channel, sizeof channel);
    };
    if (channels == 4) {
        set(0), set(1), set(2), set(3);
    } else if (channels == 2) {
        set(0), set(1);
    } else {
        set(0);
    }
}

template <class Stored>
__device__ void encode_normalized(char* pixel, int channels, Vec4<uint> bits) {
    encode_channels<Stored, float>(pixel, channels, bits, [](float value) {
        const float least = is_signed<Stored> ? -1 : 0;
        const float limited = value != value ? 0 : ::fminf(::fmaxf(value, least), 1);
        return ::rintf(limited * highest<Stored>);
    });
}

template <class Stored, class Given>
__device__ void encode_integer(char* pixel, int channels, Vec4<uint> bits) {
    encode_channels<Stored, Given>(pixel, channels, bits, [](Given value) {
        return ::min(::max(value, Given(lowest<Stored>)), Given(highest<Stored>));
    });
}

// It saturates each channel.
__device__ inline void encode(char* pixel, PixelFormat format, Vec4<uint> given) {
    const Vec4<uint> bits = in_stored_order(given, format.channel_order);
    const int channels = format.channels;
    switch (format.channel_type) {
    case snorm8:
        return encode_normalized<signed char>(pixel, channels, bits);
    case snorm16:
        return encode_normalized<short>(pixel, channels, bits);
    case unorm8:
        return encode_normalized<uchar>(pixel, channels, bits);
    case unorm16:
        return encode_normalized<ushort>(pixel, channels, bits);
    case sint8:
        return encode_integer<signed char, int>(pixel, channels, bits);
    case sint16:
        return encode_integer<short, int>(pixel, channels, bits);
    case uint8:
        return encode_integer<uchar, uint>(pixel, channels, bits);
    case uint16:
        return encode_integer<ushort, uint>(pixel, channels, bits);
    case float16:
        return encode_channels<ushort, float>(pixel, channels, bits,
                                              [](float x) { return to_half<rte>(x); });
    default:
        return encode_channels<uint, uint>(pixel, channels, bits, [](uint value) { return value; });
    }
}
