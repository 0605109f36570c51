// What the lanes of a warp do together. Each function waits for the lanes in its mask, other than
// those that have finished or never were.
#pragma once

#include "target/range.cuh"

__device__ inline uint lanes_voting(uint mask, bool vote) { return __ballot_sync(mask, vote); }
__device__ inline void wait_for_lanes(uint mask) { __syncwarp(mask); }
// The lanes that are at this place in the code.
__device__ inline uint lanes_here(Range) { return __activemask(); }

__device__ inline uint word_of_lane(uint mask, uint word, uint lane) {
    return __shfl_sync(mask, word, lane);
}
__device__ inline uint word_across(uint mask, uint word, uint /*own*/, uint distance) {
    return __shfl_xor_sync(mask, word, distance);
}
