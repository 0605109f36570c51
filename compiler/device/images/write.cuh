// Writing images.
#pragma once

#include "target/image_writes.cuh"
#include "types/scalars.cuh"
#include "types/traits.cuh"

template <int D, class At>
__device__ void write_imagef(const Image<D>& image, At at, Vec4<float> pixel) {
    store_pixel(image, at, as<Vec4<uint>>(pixel));
}
template <int D, class At>
__device__ void write_imagei(const Image<D>& image, At at, Vec4<int> pixel) {
    store_pixel(image, at, as<Vec4<uint>>(pixel));
}
template <int D, class At>
__device__ void write_imageui(const Image<D>& image, At at, Vec4<uint> pixel) {
    store_pixel(image, at, pixel);
}
