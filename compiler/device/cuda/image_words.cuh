// A plane's bytes, four at a time, whatever its format. A read is clamped to the edges.
#pragma once

#include "target/image.cuh"

__device__ inline uint load_word(const ImageData& image, int byte, int row) {
    return surf2Dread<uint>(image.surface, byte, row, cudaBoundaryModeClamp);
}
__device__ inline void store_word(const ImageData& image, int byte, int row, uint word) {
    surf2Dwrite(word, image.surface, byte, row, cudaBoundaryModeZero);
}
