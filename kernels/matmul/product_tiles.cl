// A work-group makes one "tile" of c, of A_TILE rows and B_TILE columns. It goes along k in
// "slabs": the parts of a and b that the tile needs for TILE_K steps. Local memory holds STAGES
// slabs, so that later ones arrive while one is multiplied.
//
// At the end the sums pass through local memory too, BAND rows at a time, so that c is written in
// order. tilings.cpp defines the macros.
#include "product_band.h"

#if COPIES_AHEAD || USES_TENSOR_CORES
#include "product_copies.h"
#else
#define address_of(place) 0
#endif

#define OPERAND A_
#include "product_slab.h"
#define OPERAND B_
#include "product_slab.h"

#if USES_TENSOR_CORES
#include "product_tensor.h"
#else
#include "product_fma.h"
#endif

#define SLAB (A_SIZE + B_SIZE)

INLINE void fetch_slab(A_Reader* a, B_Reader* b, uint local_address) {
    if (a->depth > 0) {
        A_fetch(a, local_address);
        B_fetch(b, local_address + A_SIZE * (uint)sizeof(Stored));
    }
#if COPIES_AHEAD
    close_copies();
#endif
}

INLINE void multiply_slabs(A_Reader* a, B_Reader* b, uint depth, local Stored* slabs, Sums* sums) {
#define ADDRESS(stage) (first_address + (stage) * SLAB * (uint)sizeof(Stored))
    // The swizzle counts from a multiple of 1 KiB.
    const uint first_address =
        SWIZZLES ? (address_of(slabs) + 1023) / 1024 * 1024 : address_of(slabs);
#pragma unroll 1
    for (uint stage = 0; stage < STAGES - 1; ++stage) {
        fetch_slab(a, b, ADDRESS(stage));
    }
    uint last = STAGES - 1;
    uint stage = 0;
#pragma unroll 1
    for (uint done = 0; done < depth; done += TILE_K) {
#if COPIES_AHEAD
        await_copies();
#else
        A_publish(a, slabs + stage * SLAB);
        B_publish(b, slabs + stage * SLAB + A_SIZE);
#endif
#if SWIZZLES
        hand_over_copies();
        barrier(CLK_LOCAL_MEM_FENCE);
        multiply(slabs, ADDRESS(stage), sums);
        fetch_slab(a, b, ADDRESS(last));
        await_multiplying();
#else
        barrier(CLK_LOCAL_MEM_FENCE);
        fetch_slab(a, b, ADDRESS(last));
        multiply(slabs + stage * SLAB, ADDRESS(stage), sums);
#endif
        last = stage;
        stage = stage == STAGES - 1 ? 0 : stage + 1;
    }
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
product(PRODUCT_PARAMETERS, uint tiles_across, local uint4* memory) {
    FIND_OWN_PART
    // Tiles are numbered down strips of eight rows, so that those that run together share much.
    const uint tiles_down = (shape.m + A_TILE - 1) / A_TILE;
    const uint strip = (uint)get_group_id(0) / (8 * tiles_across);
    const uint in_strip = (uint)get_group_id(0) % (8 * tiles_across);
    const uint strip_height = min(tiles_down - 8 * strip, 8U);
    const uint top = (8 * strip + in_strip % strip_height) * A_TILE;
    const uint left = in_strip / strip_height * B_TILE;

    A_Reader of_a;
    B_Reader of_b;
    A_open(&of_a, a, shape.a, top, shape.m, depth);
    B_open(&of_b, b, shape.b, left, shape.n, depth);
    Sums sums = {0};
    multiply_slabs(&of_a, &of_b, depth, (local Stored*)memory, &sums);

#pragma unroll 1
    for (uint band = 0; band < A_TILE; band += BAND) {
        barrier(CLK_LOCAL_MEM_FENCE);
        spill(&sums, band, (local Sum*)memory);
        barrier(CLK_LOCAL_MEM_FENCE);
        store_band(&result, (local const Sum*)memory, top + band, left, shape.m);
    }
}
