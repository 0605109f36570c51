// Items of a group that exchange values with no local memory and no barrier.
//
// A warp is 32 neighbouring items on NVIDIA's GPUs, through CUDA or OpenCL, and one item on every
// other device. So code that holds for any KILN_WARP_SIZE runs everywhere. The size of a group must
// be a multiple of it, and all items of a warp must make each call together.
#pragma once

#ifndef KILN_WARP_SIZE
#if defined(KILN_CUDA_ARCH) || defined(__NV_CL_C_VERSION)
#define KILN_WARP_SIZE 32
#else
#define KILN_WARP_SIZE 1
#endif
#elif KILN_WARP_SIZE != 1 && KILN_WARP_SIZE != 32
#error KILN_WARP_SIZE must be 1 or 32
#endif

// The item's place in its warp.
static inline uint kiln_lane(void) {
    uint lane = 0;
#if KILN_WARP_SIZE > 1
    __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
#endif
    return lane;
}

// The value of the item in `lane`. Pass a float through as_uint and as_float.
static inline uint kiln_shuffle(uint value, uint lane) {
#if KILN_WARP_SIZE > 1
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(value) : "r"(lane));
#endif
    return value;
}

// The value of the item that is `distance` lanes lower, or the item's own if there is none.
static inline uint kiln_shuffle_up(uint value, uint distance) {
#if KILN_WARP_SIZE > 1
    __asm__ volatile("shfl.sync.up.b32 %0, %0, %1, 0, -1;" : "+r"(value) : "r"(distance));
#endif
    return value;
}

// The same from a higher lane.
static inline uint kiln_shuffle_down(uint value, uint distance) {
#if KILN_WARP_SIZE > 1
    __asm__ volatile("shfl.sync.down.b32 %0, %0, %1, 31, -1;" : "+r"(value) : "r"(distance));
#endif
    return value;
}

// A bit for each lane, from the lowest, that is set if the item's `condition` holds.
static inline uint kiln_ballot(bool condition) {
    uint bits = condition;
#if KILN_WARP_SIZE > 1
    __asm__ volatile("{ .reg .pred holds; setp.ne.u32 holds, %0, 0; "
                     "vote.sync.ballot.b32 %0, holds, -1; }"
                     : "+r"(bits));
#endif
    return bits;
}
