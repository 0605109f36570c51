// Writing images, on the surface hardware where it can do that.
#pragma once

#include "images/formats.cuh"
#include "target/image.cuh"

template <class Word>
__device__ void store_in_layer(const ImageData& image, Vec4<int> at, Word word) {
    surf2DLayeredwrite(word, image.surface, at.s[0] * sizeof word, at.s[1], at.s[2],
                       cudaBoundaryModeZero);
}

// No instruction converts for an array of images, so this writes the bytes themselves.
__device__ inline void encode_in_layer(const ImageData& image, Vec4<int> at, Vec4<uint> pixel) {
    Vec4<uint> words{};
    encode((char*)&words, format_of(image), pixel);
    switch (image.channels * image.channel_size) {
    case 16:
        return store_in_layer(image, at, as<::uint4>(words));
    case 8:
        return store_in_layer(image, at, ::uint2{words.s[0], words.s[1]});
    case 4:
        return store_in_layer(image, at, words.s[0]);
    case 2:
        return store_in_layer(image, at, ushort(words.s[0]));
    default:
        return store_in_layer(image, at, uchar(words.s[0]));
    }
}

// The hardware converts to the surface's format, and drops what is out of range.
template <Shape shape>
__device__ __forceinline__ void store_pixel(const ImageData& image, Vec4<int> at,
                                            Vec4<uint> pixel) {
    if constexpr (shape == layers) {
        return encode_in_layer(image, at, pixel);
    }
    if (image.channel_order > order_rgba) {
        pixel = in_stored_order(pixel, image.channel_order);
    }
    if constexpr (shape == plane) {
        asm volatile("sust.p.2d.v4.b32.zero [%0, {%1, %2}], {%3, %4, %5, %6};"
                     :
                     : "l"(image.surface), "r"(at.s[0]), "r"(at.s[1]), "r"(pixel.s[0]),
                       "r"(pixel.s[1]), "r"(pixel.s[2]), "r"(pixel.s[3]));
    } else if constexpr (shape == volume) {
        asm volatile("sust.p.3d.v4.b32.zero [%0, {%1, %2, %3, %3}], {%4, %5, %6, %7};"
                     :
                     : "l"(image.surface), "r"(at.s[0]), "r"(at.s[1]), "r"(at.s[2]),
                       "r"(pixel.s[0]), "r"(pixel.s[1]), "r"(pixel.s[2]), "r"(pixel.s[3]));
    }
}

__device__ inline void store_in_buffer(const ImageData& image, int x, Vec4<uint> pixel) {
    if (uint(x) >= uint(image.width)) {
        return;
    }
    const ulong size = image.channels * image.channel_size;
    if (size == 16) {
        ((::uint4*)image.pixels)[x] = as<::uint4>(pixel);
    } else {
        encode(image.pixels + x * size, format_of(image), pixel);
    }
}
