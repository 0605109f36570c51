// Writing images, on the surface hardware.
#pragma once

#include "images/sampler.cuh"
#include "target/image.cuh"

// The hardware converts to the surface's format, and drops what is out of range.
__device__ inline void store_pixel(const Image<2>& image, Vec2<int> at, Vec4<uint> pixel) {
    asm volatile("sust.p.2d.v4.b32.zero [%0, {%1, %2}], {%3, %4, %5, %6};"
                 :
                 : "l"(image.surface), "r"(at.s[0]), "r"(at.s[1]), "r"(pixel.s[0]), "r"(pixel.s[1]),
                   "r"(pixel.s[2]), "r"(pixel.s[3]));
}
__device__ inline void store_pixel(const Image<3>& image, Vec4<int> at, Vec4<uint> pixel) {
    asm volatile("sust.p.3d.v4.b32.zero [%0, {%1, %2, %3, %3}], {%4, %5, %6, %7};"
                 :
                 : "l"(image.surface), "r"(at.s[0]), "r"(at.s[1]), "r"(at.s[2]), "r"(pixel.s[0]),
                   "r"(pixel.s[1]), "r"(pixel.s[2]), "r"(pixel.s[3]));
}
