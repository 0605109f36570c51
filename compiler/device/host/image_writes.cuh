// Writing images.
#pragma once

#include "images/formats.cuh"
#include "target/image.cuh"

__attribute__((noinline)) static void encode_apart(char* pixel, PixelFormat format,
                                                   Vec4<uint> bits) {
    encode(pixel, format, bits);
}

template <Shape shape> void store_pixel(const ImageData& image, Vec4<int> at, Vec4<uint> bits) {
    const int z = shape != plane ? at.s[2] : 0;
    if (uint(at.s[0]) >= uint(image.width) || uint(at.s[1]) >= uint(image.height) ||
        uint(z) >= uint(image.depth)) {
        return;
    }
    char* const pixel = image.pixel(at.s[0], at.s[1], z);
    if (__builtin_expect(image.channel_size == 4, 1)) {
        encode_channels<uint, uint>(pixel, image.channels, bits, [](uint value) { return value; });
    } else {
        encode_apart(pixel, format_of(image), bits);
    }
}

inline void store_in_buffer(const ImageData& image, int x, Vec4<uint> bits) {
    store_pixel<plane>(image, {x}, bits);
}
