// Multiplies slabs with ordinary arithmetic. Both operands lie across k in local memory. A
// work-item has OWN_M by OWN_N sums, in blocks of 4 by 4 that are spread evenly over the tile.
#pragma once

#define ITEMS_X (B_TILE / OWN_N)
#define ITEMS_Y (A_TILE / OWN_M)

typedef struct {
    Sum items[OWN_M][OWN_N];
} Sums;

// The work-item's place in the tile. 32 neighbours form a patch, which reads the least from a slab.
#define PATCH_X (ITEMS_Y < 4 ? 32 / ITEMS_Y : ITEMS_X < 8 ? ITEMS_X : 8)
#define OWN_X                                                                                      \
    ((uint)get_local_id(0) % PATCH_X + (uint)get_local_id(0) / 32 % (ITEMS_X / PATCH_X) * PATCH_X)
#define OWN_Y                                                                                      \
    ((uint)get_local_id(0) % 32 / PATCH_X +                                                        \
     (uint)get_local_id(0) / 32 / (ITEMS_X / PATCH_X) * (32 / PATCH_X))

INLINE void read_quad(local const Stored* from, Sum* values) {
    const SumQuad quad = widen_quad(*(local const StoredQuad*)from);
    values[0] = quad.x;
    values[1] = quad.y;
    values[2] = quad.z;
    values[3] = quad.w;
}

INLINE void multiply(local const Stored* slab, uint local_address, Sums* sums) {
    // The checks make unrolled code very slow to compile.
#if IS_CHECKED
#pragma unroll 1
#else
#pragma unroll
#endif
    for (uint step = 0; step < TILE_K; ++step) {
        Sum of_a[OWN_M];
        Sum of_b[OWN_N];
#pragma unroll
        for (uint row = 0; row < OWN_M; row += 4) {
            read_quad(slab + OWN_Y * 4 + (step * A_PITCH + row * ITEMS_Y), of_a + row);
        }
#pragma unroll
        for (uint column = 0; column < OWN_N; column += 4) {
            read_quad(slab + OWN_X * 4 + (A_SIZE + step * B_PITCH + column * ITEMS_X),
                      of_b + column);
        }
#pragma unroll
        for (uint row = 0; row < OWN_M; ++row) {
#pragma unroll
            for (uint column = 0; column < OWN_N; ++column) {
                sums->items[row][column] += of_a[row] * of_b[column];
            }
        }
    }
}

// Writes the sums of the rows from `top` on, as far as they are in one band.
INLINE void spill(const Sums* sums, uint top, local Sum* band) {
#pragma unroll
    for (uint row = 0; row < OWN_M; ++row) {
        const uint in_band = OWN_Y * 4 + row / 4 * 4 * ITEMS_Y + row % 4 - top;
#pragma unroll
        for (uint column = 0; column < OWN_N; column += 4) {
            const Sum* const own = &sums->items[row][column];
            if (BAND == A_TILE || in_band < BAND) {
                *(local SumQuad*)(band + in_band * BAND_PITCH + OWN_X * 4 + column * ITEMS_X) =
                    (SumQuad)(own[0], own[1], own[2], own[3]);
            }
        }
    }
}
