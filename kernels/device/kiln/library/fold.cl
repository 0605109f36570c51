// Reductions and scans of the type T.
//
// A warp works through one span of the input by itself, `rounds` chunks of it. A chunk is ROWS
// rows, and a row has one pack of PACK elements for each lane.
#include "inline.h"

#include <kiln/warp.h>

#define ROW (KILN_WARP_SIZE * PACK)
#define CHUNK (ROWS * ROW)

// A GPU needs the loops over a partial chunk unrolled too, to keep the chunk in registers. On a CPU
// that only slows the build.
#if ROWS > 1
#define UNROLL_PARTIAL _Pragma("unroll")
#else
#define UNROLL_PARTIAL _Pragma("unroll 1")
#endif

typedef ELEMENT T;

INLINE T identity(void) {
    return (
#include <identity>
    );
}

INLINE T combine(const T a, const T b) {
    return (
#include <operation>
    );
}

// The words give it their alignment.
typedef union {
    T items[PACK];
    uint4 words[PACK * sizeof(T) / sizeof(uint4)];
} Pack;

typedef union {
    T value;
    uint words[(sizeof(T) + 3) / 4];
} Words;

// The value of the item in `lane`, which counts modulo the warp's size.
INLINE T from_lane(T value, uint lane) {
    Words parts;
    parts.value = value;
    for (uint word = 0; word < sizeof(Words) / 4; ++word) {
        parts.words[word] = kiln_shuffle(parts.words[word], lane);
    }
    return parts.value;
}

// The values of all lanes up to the item's own, combined in their order.
INLINE T scan_warp(T value) {
#pragma unroll
    for (uint distance = 1; distance < KILN_WARP_SIZE; distance *= 2) {
        const T lower = from_lane(value, kiln_lane() - distance);
        if (kiln_lane() >= distance) {
            value = combine(lower, value);
        }
    }
    return value;
}

INLINE T fold_pack(const Pack* pack) {
    T total = pack->items[0];
#pragma unroll
    for (int item = 1; item < PACK; ++item) {
        total = combine(total, pack->items[item]);
    }
    return total;
}

// Both take the chunk that starts at `first`. Past `end`, it holds the identity. One that is
// `whole` is all there and aligned, and moves in words. Callers loop over those by themselves, or a
// compiler merges the two ways into the slower one.
INLINE void load_chunk(global const T* in, ulong first, ulong end, bool whole, Pack* packs) {
    const ulong own = first + kiln_lane() * PACK;
    if (whole) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            packs[row] = ((global const Pack*)in)[own / PACK + row * KILN_WARP_SIZE];
        }
        return;
    }
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        UNROLL_PARTIAL
        for (int item = 0; item < PACK; ++item) {
            const ulong at = own + row * ROW + item;
            packs[row].items[item] = at < end ? in[at] : identity();
        }
    }
}

INLINE void store_chunk(const Pack* packs, global T* out, ulong first, ulong end, bool whole) {
    const ulong own = first + kiln_lane() * PACK;
    if (whole) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            ((global Pack*)out)[own / PACK + row * KILN_WARP_SIZE] = packs[row];
        }
        return;
    }
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        UNROLL_PARTIAL
        for (int item = 0; item < PACK; ++item) {
            const ulong at = own + row * ROW + item;
            if (at < end) {
                out[at] = packs[row].items[item];
            }
        }
    }
}

// If the operation commutes, each place in a row has a total of its own, and the lanes only meet at
// the end. Else only the first total is used, and that of the last lane counts.
INLINE void fold_chunk(global const T* in, ulong first, ulong end, bool whole, Pack* totals) {
    Pack packs[ROWS];
    load_chunk(in, first, end, whole, packs);
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
#if COMMUTES
#pragma unroll
        for (int item = 0; item < PACK; ++item) {
            totals->items[item] = combine(totals->items[item], packs[row].items[item]);
        }
#else
        totals->items[0] = combine(totals->items[0], scan_warp(fold_pack(&packs[row])));
#endif
    }
}

INLINE T fold_span(global const T* in, ulong first, ulong end) {
    Pack totals;
#pragma unroll
    for (int item = 0; item < PACK; ++item) {
        totals.items[item] = identity();
    }
    for (; first + CHUNK <= end && is_aligned(in, sizeof(uint4)); first += CHUNK) {
        fold_chunk(in, first, end, true, &totals);
    }
    for (; first < end; first += CHUNK) {
        fold_chunk(in, first, end, false, &totals);
    }
    return COMMUTES ? scan_warp(fold_pack(&totals)) : totals.items[0];
}

// One total for each span. Even an empty input has one span.
kernel void totals(global const T* in, ulong count, uint rounds, global T* out) {
    const ulong span = get_global_id(0) / KILN_WARP_SIZE;
    const ulong first = span * rounds * CHUNK;
    if (span == 0 || first < count) {
        const T total = fold_span(in, first, min(first + rounds * CHUNK, count));
        if (kiln_lane() == KILN_WARP_SIZE - 1) {
            out[span] = total;
        }
    }
}

// Scans one row after `carry`, and returns the carry for the next.
INLINE T scan_row(Pack* pack, T carry, bool inclusive) {
#pragma unroll
    for (int item = 1; item < PACK; ++item) {
        pack->items[item] = combine(pack->items[item - 1], pack->items[item]);
    }
    const T through_own = combine(carry, scan_warp(pack->items[PACK - 1]));
    const T through_lower = from_lane(through_own, kiln_lane() - 1);
    const T before = kiln_lane() == 0 ? carry : through_lower;
#pragma unroll
    for (int item = PACK - 1; item > 0; --item) {
        pack->items[item] = combine(before, inclusive ? pack->items[item] : pack->items[item - 1]);
    }
    pack->items[0] = inclusive ? combine(before, pack->items[0]) : before;
    return from_lane(through_own, KILN_WARP_SIZE - 1);
}

#if ONE_PASS
#include "scan_one_pass.h"
#else
#include "scan_two_passes.h"
#endif
