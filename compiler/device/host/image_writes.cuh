// Writing images. Like a GPU, it saturates each channel and drops what is outside the image.
#pragma once

#include "images/sampler.cuh"
#include "target/image.cuh"
#include "types/traits.cuh"

template <class Stored, class Given, class Encode>
void encode_channels(char* pixel, int channels, Vec4<uint> bits, const Encode& encode) {
    const auto set = [&](int at) { ((Stored*)pixel)[at] = Stored(encode(as<Given>(bits.s[at]))); };
    if (channels == 4) {
        set(0), set(1), set(2), set(3);
    } else if (channels == 2) {
        set(0), set(1);
    } else {
        set(0);
    }
}

template <class Stored> void encode_normalized(char* pixel, int channels, Vec4<uint> bits) {
    encode_channels<Stored, float>(pixel, channels, bits, [](float value) {
        const float least = is_signed<Stored> ? -1 : 0;
        const float limited = value != value ? 0 : ::fminf(::fmaxf(value, least), 1);
        return ::rintf(limited * highest<Stored>);
    });
}

template <class Stored, class Given>
void encode_integer(char* pixel, int channels, Vec4<uint> bits) {
    encode_channels<Stored, Given>(pixel, channels, bits, [](Given value) {
        return ::min(::max(value, Given(lowest<Stored>)), Given(highest<Stored>));
    });
}

__attribute__((noinline)) static void narrow_channels(char* pixel, int channels, int type,
                                                      Vec4<uint> bits) {
    switch (type) {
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
    default:
        return encode_channels<ushort, float>(pixel, channels, bits, [](float value) {
            return kiln_host::to_half_bits(value, kiln_host::Towards::nearest);
        });
    }
}

template <int D, int... I>
void store_pixel(const Image<D>& image, Vec<int, I...> at, Vec4<uint> bits) {
    const int z = D == 3 ? at.s[D - 1] : 0;
    if (uint(at.s[0]) >= uint(image.width) || uint(at.s[1]) >= uint(image.height) ||
        uint(z) >= uint(image.depth)) {
        return;
    }
    char* const pixel = image.pixel(at.s[0], at.s[1], z);
    if (__builtin_expect(image.channel_size == 4, 1)) {
        encode_channels<uint, uint>(pixel, image.channels, bits, [](uint value) { return value; });
    } else {
        narrow_channels(pixel, image.channels, image.channel_type, bits);
    }
}
