// Copies from global to local memory that go on while a work-item computes. NVIDIA's GPUs have them
// since Ampere.
#pragma once

#include "product.h"

// The number by which the GPU's instructions know a place in local memory.
INLINE uint address_of(local const void* place) {
    uint address;
    __asm__("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }"
            : "=r"(address)
            : "l"(place));
    return address;
}

// Starts to copy 4, 8 or 16 `bytes`, or to write zeros if the source is not there.
INLINE void copy_ahead(uint to, global const Stored* from, uint bytes, bool is_there) {
#define COPY_AHEAD(cache, size)                                                                    \
    __asm__ volatile("{ .reg .pred absent; setp.eq.u32 absent, %2, 0; cp.async." cache             \
                     ".shared.global [%0], [%1], " size ", absent; }" ::"r"(to),                   \
                     "l"(from), "r"((uint)is_there))
    if (bytes == 16) {
        COPY_AHEAD("cg", "16");
    } else if (bytes == 8) {
        COPY_AHEAD("ca", "8");
    } else {
        COPY_AHEAD("ca", "4");
    }
}

// Ends a set of copies.
INLINE void close_copies(void) { __asm__ volatile("cp.async.commit_group;"); }

// Waits until at most STAGES - 2 sets are unfinished.
INLINE void await_copies(void) {
    __asm__ volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
}
