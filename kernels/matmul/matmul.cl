// c = a b, for matrices of T that lie row after row: a is m by k, and b is k by n.
//
// A group makes TILE_M by TILE_N of c, and each item ITEM_M by ITEM_N of that, in blocks of 4 by 4.
// It goes along k in slabs of TILE_K, and fetches the next while it multiplies one. Every tiling
// adds in the same order, and so gives the same bits.
#include "inline.h"

typedef JOIN(T, 4) Quad;

#define ITEMS_X (TILE_N / ITEM_N)
#define ITEMS_Y (TILE_M / ITEM_M)
#define ITEMS (ITEMS_X * ITEMS_Y)
// The quads that one item fetches of a slab.
#define A_QUADS (TILE_M * TILE_K / 4 / ITEMS)
#define B_QUADS (TILE_N * TILE_K / 4 / ITEMS)

typedef struct {
    // Transposed, and padded against bank conflicts.
    Quad a[TILE_K][TILE_M / 4 + 1];
    Quad b[TILE_K][TILE_N / 4];
} Slab;

typedef struct {
    Quad a[A_QUADS];
    Quad b[B_QUADS];
} Share;

// Four elements of a row, or zeros where the matrix ends. WHOLE says that all tiles are full.
INLINE Quad load_quad(global const T* matrix, uint row, uint column, uint rows, uint columns) {
    global const T* const first = matrix + (ulong)row * columns + column;
#if WHOLE
    return *(global const Quad*)first;
#else
    const uint count = row < rows ? sub_sat(columns, column) : 0;
    return (Quad)(count > 0 ? first[0] : 0, count > 1 ? first[1] : 0, count > 2 ? first[2] : 0,
                  count > 3 ? first[3] : 0);
#endif
}

INLINE void store_quad(const T* values, global T* matrix, uint row, uint column, uint rows,
                       uint columns) {
    global T* const first = matrix + (ulong)row * columns + column;
#if WHOLE
    *(global Quad*)first = (Quad)(values[0], values[1], values[2], values[3]);
#else
#pragma unroll
    for (uint index = 0; index < 4; ++index) {
        if (row < rows && column + index < columns) {
            first[index] = values[index];
        }
    }
#endif
}

// `corner` is the tile's first row and column and the slab's depth, and `size` is (m, n, k).
INLINE void fetch(global const T* a, global const T* b, uint4 corner, uint4 size, Share* share) {
#pragma unroll
    for (uint turn = 0; turn < A_QUADS; ++turn) {
        const uint at = ((uint)get_local_id(0) + turn * ITEMS) * 4;
        share->a[turn] =
            load_quad(a, corner.x + at / TILE_K, corner.z + at % TILE_K, size.x, size.z);
    }
#pragma unroll
    for (uint turn = 0; turn < B_QUADS; ++turn) {
        const uint at = ((uint)get_local_id(0) + turn * ITEMS) * 4;
        share->b[turn] =
            load_quad(b, corner.z + at / TILE_N, corner.y + at % TILE_N, size.z, size.y);
    }
}

INLINE void publish(const Share* share, local Slab* slab) {
#pragma unroll
    for (uint turn = 0; turn < A_QUADS; ++turn) {
        const uint at = ((uint)get_local_id(0) + turn * ITEMS) * 4;
        ((local T*)slab->a[at % TILE_K])[at / TILE_K] = share->a[turn].x;
        ((local T*)slab->a[at % TILE_K + 1])[at / TILE_K] = share->a[turn].y;
        ((local T*)slab->a[at % TILE_K + 2])[at / TILE_K] = share->a[turn].z;
        ((local T*)slab->a[at % TILE_K + 3])[at / TILE_K] = share->a[turn].w;
    }
#pragma unroll
    for (uint turn = 0; turn < B_QUADS; ++turn) {
        const uint at = ((uint)get_local_id(0) + turn * ITEMS) * 4;
        slab->b[at / TILE_N][at % TILE_N / 4] = share->b[turn];
    }
}

INLINE void spread(Quad quad, T* values) {
    values[0] = quad.x;
    values[1] = quad.y;
    values[2] = quad.z;
    values[3] = quad.w;
}

INLINE void multiply(local const Slab* slab, uint x, uint y, T sums[ITEM_M][ITEM_N]) {
#pragma unroll
    for (uint depth = 0; depth < TILE_K; ++depth) {
        T of_a[ITEM_M];
        T of_b[ITEM_N];
#pragma unroll
        for (uint block = 0; block < ITEM_M / 4; ++block) {
            spread(slab->a[depth][y + block * ITEMS_Y], of_a + block * 4);
        }
#pragma unroll
        for (uint block = 0; block < ITEM_N / 4; ++block) {
            spread(slab->b[depth][x + block * ITEMS_X], of_b + block * 4);
        }
#pragma unroll
        for (uint row = 0; row < ITEM_M; ++row) {
#pragma unroll
            for (uint column = 0; column < ITEM_N; ++column) {
                sums[row][column] += of_a[row] * of_b[column];
            }
        }
    }
}

__attribute__((reqd_work_group_size(ITEMS, 1, 1))) kernel void
matmul(global const T* a, global const T* b, global T* c, uint m, uint n, uint k) {
    local Slab slabs[2];
    // 32 neighbouring items form a patch of 8 by 4, which reads the least from a slab.
    const uint id = get_local_id(0);
    const uint x = id % 8 + id / 32 % (ITEMS_X / 8) * 8;
    const uint y = id % 32 / 8 + id / 32 / (ITEMS_X / 8) * 4;
    const uint4 size = (uint4)(m, n, k, 0);
    uint4 corner = (uint4)((uint)get_group_id(1) * TILE_M, (uint)get_group_id(0) * TILE_N, 0, 0);

    T sums[ITEM_M][ITEM_N] = {{0}};
    Share share;
    fetch(a, b, corner, size, &share);
    for (uint turn = 0; corner.z < k; turn ^= 1) {
        publish(&share, &slabs[turn]);
        barrier(CLK_LOCAL_MEM_FENCE);
        corner.z += TILE_K;
        if (corner.z < k) {
            fetch(a, b, corner, size, &share);
        }
        multiply(&slabs[turn], x, y, sums);
    }

#pragma unroll
    for (uint row = 0; row < ITEM_M; ++row) {
#pragma unroll
        for (uint column = 0; column < ITEM_N; column += 4) {
            store_quad(&sums[row][column], c, corner.x + y * 4 + row / 4 * 4 * ITEMS_Y + row % 4,
                       corner.y + x * 4 + column * ITEMS_X, m, n);
        }
    }
}
