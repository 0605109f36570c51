// The types of images. A target knows planes, volumes and arrays of planes. A one-dimensional image
// is a plane of one row, and a buffer image is plain memory.
#pragma once

#include "target/image.cuh"

enum Kind { image1d_t, image1d_buffer_t, image1d_array_t, image2d_t, image2d_array_t, image3d_t };

template <Kind kind> struct Image : ImageData {};

// A `read_write` image, whose reads must see the kernel's own writes.
template <Kind kind> struct Coherent {
    const Image<kind>& image;
};
template <Kind kind> __device__ Coherent<kind> coherent(const Image<kind>& image) {
    return {image};
}

template <Kind kind>
constexpr Shape shape_of = kind == image3d_t                                    ? volume
                           : kind == image1d_array_t || kind == image2d_array_t ? layers
                                                                                : plane;

// Coordinates as x, y and z, where z may be a layer. `only_row` is the y of an image with one row.
template <Kind kind, class T, class At> __device__ Vec4<T> in_space(At at, T only_row) {
    if constexpr (kind == image1d_t || kind == image1d_buffer_t) {
        return {at, only_row};
    } else if constexpr (kind == image1d_array_t) {
        return {at.s[0], only_row, at.s[1]};
    } else if constexpr (kind == image2d_t) {
        return {at.s[0], at.s[1]};
    } else {
        return at;
    }
}
