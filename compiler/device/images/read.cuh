// Reading images.
#pragma once

#include "images/kinds.cuh"
#include "target/image_reads.cuh"

// A layer is never filtered, and its number is never normalised.
template <class T, Kind kind, class Coordinate>
__device__ __forceinline__ Vec4<T> read_at(const Image<kind>& image, uint sampler,
                                           Vec4<Coordinate> at) {
    if constexpr (shape_of<kind> == layers && is_real<Coordinate>) {
        at.s[2] = ::fminf(::fmaxf(::rintf(at.s[2]), 0), image.depth - 1);
    } else if constexpr (shape_of<kind> == layers) {
        at.s[2] = ::min(::max(at.s[2], 0), image.depth - 1);
    }
    return sample<T, shape_of<kind>>(image, sampler, at);
}

template <class T, Kind kind, class At>
__device__ __forceinline__ Vec4<T> read_pixel(const Image<kind> image, uint sampler, At at) {
    if constexpr (__is_class(At)) {
        using Coordinate = typename At::Lane;
        return read_at<T>(image, sampler, in_space<kind>(at, Coordinate(0.5f)));
    } else {
        return read_at<T>(image, sampler, in_space<kind>(at, At(0.5f)));
    }
}
template <class T, Kind kind, class At>
__device__ __forceinline__ Vec4<T> read_pixel(const Image<kind> image, At at) {
    if constexpr (kind == image1d_buffer_t) {
        return load_from_buffer<T>(image, at);
    } else {
        return read_pixel<T>(image, 0, at);
    }
}
template <class T, Kind kind, class At>
__device__ __forceinline__ Vec4<T> read_pixel(Coherent<kind> source, At at) {
    if constexpr (kind == image1d_buffer_t) {
        return load_from_buffer<T>(source.image, at);
    } else {
        return load_written<T, shape_of<kind>>(source.image, in_space<kind>(at, 0));
    }
}

template <class... All> __device__ __forceinline__ auto read_imagef(All... given) {
    return read_pixel<float>(given...);
}
template <class... All> __device__ __forceinline__ auto read_imagei(All... given) {
    return read_pixel<int>(given...);
}
template <class... All> __device__ __forceinline__ auto read_imageui(All... given) {
    return read_pixel<uint>(given...);
}
