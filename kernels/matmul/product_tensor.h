// Multiplies slabs of halves or doubles on NVIDIA's tensor cores. A warp has OWN_M by OWN_N sums,
// in blocks of 16 by 8. Each instruction multiplies one "fragment" of each operand, which is spread
// over the warp's lanes as the manual of PTX shows for `mma`.
#pragma once

#define WARPS_X (B_TILE / OWN_N)
#define WARP_TOP ((uint)get_local_id(0) / 32 / WARPS_X * OWN_M)
#define WARP_LEFT ((uint)get_local_id(0) / 32 % WARPS_X * OWN_N)
#define LANE ((uint)get_local_id(0) % 32)

typedef struct {
    Sum items[OWN_M / 16][OWN_N / 8][4];
} Sums;

// The place of an element in a slab.
#define A_AT(across, along)                                                                        \
    (A_ALONG_K ? (across) * A_PITCH + (along) : (along) * A_PITCH + (across))
#define B_AT(across, along)                                                                        \
    (B_ALONG_K ? (across) * B_PITCH + (along) : (along) * B_PITCH + (across))

#if SWIZZLES
#include "product_hopper.h"

#elif IS_HALF
// Loads four matrices of 8 by 8, for each of which eight lanes give the rows' addresses.
INLINE void load_fragments(uint address, bool along_k, uint* words) {
#define LOAD_MATRICES(form)                                                                        \
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4" form ".shared.b16 {%0, %1, %2, %3}, [%4];"    \
                     : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])              \
                     : "r"(address))
    if (along_k) {
        LOAD_MATRICES("");
    } else {
        LOAD_MATRICES(".trans");
    }
}

INLINE void multiply(local const Stored* slab, uint local_address, Sums* sums) {
    const uint first = LANE / 8 % 2 * 8;
    const uint second = LANE / 16 * 8;
    const uint of_a = local_address + 2 * (A_AT(WARP_TOP + first, second) + LANE % 8 * A_PITCH);
    const uint of_b =
        local_address + 2 * (A_SIZE + B_AT(WARP_LEFT + second, first) + LANE % 8 * B_PITCH);
#pragma unroll
    for (uint step = 0; step < TILE_K; step += 16) {
        uint a[OWN_M / 16][4];
        uint b[OWN_N / 4];
#pragma unroll
        for (uint row = 0; row < OWN_M; row += 16) {
            load_fragments(of_a + 2 * A_AT(row, step), A_ALONG_K, a[row / 16]);
        }
#pragma unroll
        for (uint column = 0; column < OWN_N; column += 16) {
            load_fragments(of_b + 2 * B_AT(column, step), B_ALONG_K, b + column / 4);
        }
#pragma unroll
        for (uint y = 0; y < OWN_M / 16; ++y) {
#pragma unroll
            for (uint x = 0; x < OWN_N / 8; ++x) {
                Sum* const c = sums->items[y][x];
                __asm__("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                        "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                        : "r"(a[y][0]), "r"(a[y][1]), "r"(a[y][2]), "r"(a[y][3]), "r"(b[2 * x]),
                          "r"(b[2 * x + 1]));
            }
        }
    }
}

#else
INLINE void multiply_fragments(const Sum* a, const Sum* b, Sum* c) {
#if KILN_CUDA_ARCH >= 900
    __asm__("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
            "{%8, %9}, {%0, %1, %2, %3};"
            : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])
            : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
#else
#pragma unroll
    for (uint part = 0; part < 4; ++part) {
        __asm__("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                : "+d"(c[part % 2 * 2]), "+d"(c[part % 2 * 2 + 1])
                : "d"(a[part]), "d"(b[part / 2]));
    }
#endif
}

INLINE void multiply(local const Stored* slab, uint local_address, Sums* sums) {
    local const Stored* const of_a = slab + A_AT(WARP_TOP + LANE / 4, LANE % 4);
    local const Stored* const of_b = slab + A_SIZE + B_AT(WARP_LEFT + LANE / 4, LANE % 4);
#pragma unroll
    for (uint step = 0; step < TILE_K; step += 8) {
        Sum b[OWN_N / 8][2];
#pragma unroll
        for (uint part = 0; part < OWN_N / 4; ++part) {
            b[part / 2][part % 2] = of_b[B_AT(part / 2 * 8, step + part % 2 * 4)];
        }
#pragma unroll
        for (uint y = 0; y < OWN_M / 16; ++y) {
            Sum a[4];
#pragma unroll
            for (uint part = 0; part < 4; ++part) {
                a[part] = of_a[A_AT(y * 16 + part % 2 * 8, step + part / 2 * 4)];
            }
#pragma unroll
            for (uint x = 0; x < OWN_N / 8; ++x) {
                multiply_fragments(a, b[x], sums->items[y][x]);
            }
        }
    }
}
#endif

// Writes the sums of the rows from `top` on, as far as they are in one band.
INLINE void spill(const Sums* sums, uint top, local Sum* band) {
    typedef JOIN(SUM, 2) Pair;
#pragma unroll
    for (uint row = 0; row < OWN_M; row += 8) {
        const uint in_band = WARP_TOP + row + LANE / 4 - top;
#pragma unroll
        for (uint x = 0; x < OWN_N / 8; ++x) {
            const Sum* const own = sums->items[row / 16][x] + row % 16 / 4;
            if (BAND == A_TILE || in_band < BAND) {
                *(local Pair*)(band + in_band * BAND_PITCH + WARP_LEFT + x * 8 + LANE % 4 * 2) =
                    (Pair)(own[0], own[1]);
            }
        }
    }
}
