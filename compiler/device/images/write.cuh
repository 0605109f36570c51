// Writing images. Each channel saturates, and what is outside the image is dropped.
#pragma once

#include "images/kinds.cuh"
#include "target/image_writes.cuh"

template <Kind kind, class At, class T>
__device__ __forceinline__ void write_pixel(const Image<kind>& image, At at, Vec4<T> pixel) {
    if constexpr (kind == image1d_buffer_t) {
        store_in_buffer(image, at, as<Vec4<uint>>(pixel));
    } else {
        store_pixel<shape_of<kind>>(image, in_space<kind>(at, 0), as<Vec4<uint>>(pixel));
    }
}

template <class... All> __device__ __forceinline__ void write_imagef(All... given) {
    write_pixel(given...);
}
template <class... All> __device__ __forceinline__ void write_imagei(All... given) {
    write_pixel(given...);
}
template <class... All> __device__ __forceinline__ void write_imageui(All... given) {
    write_pixel(given...);
}
