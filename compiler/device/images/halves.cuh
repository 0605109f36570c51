// Reading and writing pixels as halves.
#pragma once

#include "conversions/convert.cuh"
#include "halves/half.cuh"
#include "images/read.cuh"
#include "images/write.cuh"

template <class... All> __device__ __forceinline__ auto read_imageh(All... given) {
    return convert<Vec4<half>>(read_imagef(given...));
}
template <Kind kind, class At>
__device__ __forceinline__ void write_imageh(const Image<kind>& image, At at, Vec4<half> pixel) {
    write_pixel(image, at, convert<Vec4<float>>(pixel));
}
