// Reading images, on the texture hardware.
#pragma once

#include "images/sampler.cuh"
#include "target/image.cuh"
#include "types/traits.cuh"

// The texture's format decides what the bits mean, whatever type is asked for here.
__device__ inline ::float4 fetch(ulong texture, Vec2<float> at) {
    return tex2D<::float4>(texture, at.s[0], at.s[1]);
}
__device__ inline ::float4 fetch(ulong texture, Vec4<float> at) {
    return tex3D<::float4>(texture, at.s[0], at.s[1], at.s[2]);
}

template <class T, int D, int... I>
__device__ __forceinline__ Vec4<T> sample(const Image<D> image, uint sampler, Vec<float, I...> at) {
    const auto filtered = [&](typename Image<D>::Textures textures) {
        return (sampler & linear_bit) != 0 ? textures.linear : textures.nearest;
    };
    const uint addressing = sampler & addressing_bits;
    ulong texture = filtered(image.edge);
    texture = addressing == address_border ? filtered(image.border) : texture;
    ulong normalized = filtered(image.normalized_edge);
    normalized = addressing == address_border ? filtered(image.normalized_border) : normalized;
    normalized = addressing == address_repeat ? filtered(image.repeat) : normalized;
    normalized = addressing == address_mirror ? filtered(image.mirror) : normalized;
    auto pixel = as<Vec4<T>>(fetch((sampler & normalized_bit) != 0 ? normalized : texture, at));
    pixel.s[3] = image.has_alpha ? pixel.s[3] : T(1);
    return pixel;
}
template <class T, int D, int... I>
__device__ __forceinline__ Vec4<T> sample(const Image<D> image, uint sampler, Vec<int, I...> at) {
    const bool has_border = (sampler & addressing_bits) == address_border;
    return sample<T>(image, has_border ? address_border : 0, Vec<float, I...>{float(at.s[I])...});
}
