// Writes a band of a tile's sums from local memory to the result, in pieces of C_WIDTH elements.
#pragma once

#include "product.h"

#if C_WIDTH == 1
typedef Sum Piece;
typedef Stored StoredPiece;
#define WIDEN widen
#define NARROW narrow
#elif IS_HALF
// As words, since CUDA's compiler would store a ushort4 in four parts.
typedef SumQuad Piece;
typedef uint2 StoredPiece;
#define WIDEN(words) widen_quad(as_ushort4(words))
#define NARROW(sums) as_uint2(narrow_quad(sums))
#else
typedef JOIN(SUM, C_WIDTH) Piece;
typedef Piece StoredPiece;
#define WIDEN(piece) (piece)
#define NARROW(piece) (piece)
#endif

// The work-items cover BAND_DOWN rows of BAND_ACROSS pieces at once.
#define BAND_ACROSS (B_TILE / C_WIDTH < GROUP ? B_TILE / C_WIDTH : GROUP)
#define BAND_DOWN (GROUP / BAND_ACROSS)

// The band's corner is at `top` and `left` of the result, which has `m` rows.
INLINE void store_band(const Result* result, local const Sum* band, uint top, uint left, uint m) {
    const uint height = min(sub_sat(m, top), (uint)BAND);
    const uint width = min(result->n - left, (uint)B_TILE);
    const uint pitch = result->partials ? result->n : result->steps.across;
    const uint first_row = (uint)get_local_id(0) / BAND_ACROSS;
#define EACH_ROW _Pragma("unroll 4") for (uint row = first_row; row < height; row += BAND_DOWN)
#define SUMS_AT(row) (*(local const Piece*)(band + (row) * BAND_PITCH + column))
#define AT(Type, first, row) (*(global Type*)((first) + corner + (ulong)(row) * pitch))
#pragma unroll 1
    for (uint column = (uint)get_local_id(0) % BAND_ACROSS * C_WIDTH; column < width;
         column += BAND_ACROSS * C_WIDTH) {
        const ulong corner = (ulong)top * pitch + left + column;
        if (result->partials) {
            EACH_ROW { AT(Piece, result->partials, row) = SUMS_AT(row); }
        } else if (result->beta == 0) {
            EACH_ROW { AT(StoredPiece, result->c, row) = NARROW(result->alpha * SUMS_AT(row)); }
        } else {
            // Several loads come before their stores, so that they overlap.
            enum { BATCH = sizeof(StoredPiece) == 16 ? 4 : 8 };
#pragma unroll 1
            for (uint first = first_row; first < height; first += BATCH * BAND_DOWN) {
                StoredPiece old[BATCH];
#pragma unroll
                for (uint turn = 0; turn < BATCH; ++turn) {
                    const uint row = first + turn * BAND_DOWN;
                    old[turn] = AT(StoredPiece, result->c, row < height ? row : first);
                }
#pragma unroll
                for (uint turn = 0; turn < BATCH; ++turn) {
                    const uint row = first + turn * BAND_DOWN;
                    if (row < height) {
                        AT(StoredPiece, result->c, row) =
                            NARROW(result->alpha * SUMS_AT(row) + result->beta * WIDEN(old[turn]));
                    }
                }
            }
        }
    }
}
