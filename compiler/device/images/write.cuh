// Writing images, on the surface hardware.
#pragma once

#include "images/image.cuh"
#include "types/scalars.cuh"
#include "types/traits.cuh"

// The hardware converts to the surface's format, and drops what is out of range.
__device__ inline void store_pixel(ulong surface, Vec2<int> at, Vec4<uint> pixel) {
    asm volatile("sust.p.2d.v4.b32.zero [%0, {%1, %2}], {%3, %4, %5, %6};"
                 :
                 : "l"(surface), "r"(at.s[0]), "r"(at.s[1]), "r"(pixel.s[0]), "r"(pixel.s[1]),
                   "r"(pixel.s[2]), "r"(pixel.s[3]));
}
__device__ inline void store_pixel(ulong surface, Vec4<int> at, Vec4<uint> pixel) {
    asm volatile("sust.p.3d.v4.b32.zero [%0, {%1, %2, %3, %3}], {%4, %5, %6, %7};"
                 :
                 : "l"(surface), "r"(at.s[0]), "r"(at.s[1]), "r"(at.s[2]), "r"(pixel.s[0]),
                   "r"(pixel.s[1]), "r"(pixel.s[2]), "r"(pixel.s[3]));
}
template <int D, class At>
__device__ void write_imagef(const Image<D>& image, At at, Vec4<float> pixel) {
    store_pixel(image.surface, at, as<Vec4<uint>>(pixel));
}
template <int D, class At>
__device__ void write_imagei(const Image<D>& image, At at, Vec4<int> pixel) {
    store_pixel(image.surface, at, as<Vec4<uint>>(pixel));
}
template <int D, class At>
__device__ void write_imageui(const Image<D>& image, At at, Vec4<uint> pixel) {
    store_pixel(image.surface, at, pixel);
}
