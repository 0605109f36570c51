// Reading images, on the texture hardware where it can do that.
#pragma once

#include "images/formats.cuh"
#include "target/image.cuh"

// The texture's format decides what the bits mean, whatever type is asked for here.
template <Shape shape> __device__ ::float4 fetch(ulong texture, Vec4<float> at) {
    if constexpr (shape == plane) {
        return tex2D<::float4>(texture, at.s[0], at.s[1]);
    } else if constexpr (shape == layers) {
        return tex2DLayered<::float4>(texture, at.s[0], at.s[1], int(at.s[2]));
    } else {
        return tex3D<::float4>(texture, at.s[0], at.s[1], at.s[2]);
    }
}

template <class T, class Lane>
__device__ Vec4<T> with_alpha(const ImageData& image, Vec4<Lane> bits) {
    auto pixel = as<Vec4<T>>(bits);
    pixel.s[3] = image.has_alpha ? pixel.s[3] : T(1);
    return pixel;
}

template <class T, Shape shape>
__device__ __forceinline__ Vec4<T> sample(const ImageData image, uint sampler, Vec4<float> at) {
    const auto filtered = [&](ImageData::Textures textures) {
        return (sampler & linear_bit) != 0 ? textures.linear : textures.nearest;
    };
    const uint addressing = sampler & addressing_bits;
    ulong texture = filtered(image.edge);
    texture = addressing == address_border ? filtered(image.border) : texture;
    ulong normalized = filtered(image.normalized_edge);
    normalized = addressing == address_border ? filtered(image.normalized_border) : normalized;
    normalized = addressing == address_repeat ? filtered(image.repeat) : normalized;
    normalized = addressing == address_mirror ? filtered(image.mirror) : normalized;
    const auto stored =
        as<Vec4<T>>(fetch<shape>((sampler & normalized_bit) != 0 ? normalized : texture, at));
    return with_alpha<T>(image, in_rgba(stored, image.channel_order));
}
template <class T, Shape shape>
__device__ __forceinline__ Vec4<T> sample(const ImageData image, uint sampler, Vec4<int> at) {
    const bool has_border = (sampler & addressing_bits) == address_border;
    return sample<T, shape>(image, has_border ? address_border : 0,
                            Vec4<float>::make([&](int axis) { return at.s[axis]; }));
}

// Inlined into each read of an unrolled loop, this would keep the compiler busy for many minutes.
// It needs no stack, which ptxas can misalign in a function that is called.
static __device__ __noinline__ Vec4<uint> decode_apart(uint low, uint high, PixelFormat format) {
    const Vec4<uint> words{low, high};
    return decode((const char*)&words, format);
}

// A pixel, from a source that can load a word of the pixel's size.
template <class T, class Source>
__device__ __forceinline__ Vec4<T> load_pixel(const ImageData& image, Source source) {
    Vec4<uint> words{};
    const int size = image.channels * image.channel_size;
    if (size == 16) {
        words = as<Vec4<uint>>(source.load(::uint4()));
    } else if (size == 8) {
        const ::uint2 pair = source.load(::uint2());
        words = {pair.x, pair.y};
    } else {
        words.s[0] = size == 4   ? source.load(uint())
                     : size == 2 ? source.load(ushort())
                                 : source.load(uchar());
    }
    if (image.channel_type == float16) {
        words = widen_channels((const char*)&words, 4, float16);
    } else if (image.channel_size != 4) {
        words = decode_apart(words.s[0], words.s[1], format_of(image));
    }
    return with_alpha<T>(image, words);
}

struct BufferSource {
    const char* pixels;
    uint x;

    template <class Word> __device__ Word load(Word) const { return ((const Word*)pixels)[x]; }
};
template <class T>
__device__ __forceinline__ Vec4<T> load_from_buffer(const ImageData& image, int x) {
    return load_pixel<T>(image, BufferSource{image.pixels, ::min(uint(x), uint(image.width - 1))});
}

template <Shape shape> struct SurfaceSource {
    ulong surface;
    Vec4<int> at;

    template <class Word> __device__ Word load(Word word) const {
        const int x = at.s[0] * sizeof word;
        if constexpr (shape == plane) {
            surf2Dread(&word, surface, x, at.s[1], cudaBoundaryModeClamp);
        } else if constexpr (shape == layers) {
            surf2DLayeredread(&word, surface, x, at.s[1], at.s[2], cudaBoundaryModeClamp);
        } else {
            surf3Dread(&word, surface, x, at.s[1], at.s[2], cudaBoundaryModeClamp);
        }
        return word;
    }
};
// A texture's cache doesn't see what the kernel writes, so this goes through the surface.
template <class T, Shape shape>
__device__ __forceinline__ Vec4<T> load_written(const ImageData& image, Vec4<int> at) {
    return load_pixel<T>(image, SurfaceSource<shape>{image.surface, at});
}
