// Reductions and scans in the type T, of elements of that type or of a narrower one.
//
// Each warp works through its own part of the input, a "span", with no barrier. A span is `rounds`
// chunks, and a "chunk" is what the warp holds in registers at once: ROWS rows. A "row" has one
// "pack" of PACK neighbouring elements for each lane, so that loads are wide and coalesced. With
// two lanes, PACK = 2 and ROWS = 2, the first chunk has these elements:
//
//              lane 0   lane 1
//     row 0     0 1      2 3
//     row 1     4 5      6 7
//
// fold_kernels.cpp defines the macros, and supplies the user's expressions as the headers
// <operation> and <identity>.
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

// The value that fills a chunk past the input's end. Combining with it changes nothing.
INLINE T padding(void) {
#ifdef PADDING
    return PADDING;
#else
    return identity();
#endif
}

INLINE T combine(const T a, const T b) {
    return (
#include <operation>
    );
}

// `words` aligns a pack for 16-byte loads and stores.
typedef union {
    T items[PACK];
    uint4 words[PACK * sizeof(T) / sizeof(uint4)];
} Pack;

#ifdef NARROW_INPUT
typedef NARROW_INPUT Input;
typedef union {
    Input items[PACK];
    NARROW_WORD words[PACK * sizeof(Input) / sizeof(NARROW_WORD)];
} InputPack;

INLINE T widen(Input value) { return JOIN(convert_, ELEMENT)(value); }

INLINE void load_pack(global const Input* in, ulong index, Pack* pack) {
    const InputPack narrow = ((global const InputPack*)in)[index];
#pragma unroll
    for (int item = 0; item < PACK; ++item) {
        pack->items[item] = widen(narrow.items[item]);
    }
}
#else
typedef T Input;

INLINE T widen(Input value) { return value; }

INLINE void load_pack(global const Input* in, ulong index, Pack* pack) {
    *pack = ((global const Pack*)in)[index];
}
#endif

// A T as the 32-bit words that a warp shuffle moves.
typedef union {
    T value;
    uint words[(sizeof(T) + 3) / 4];
} Words;

// The `value` of the work-item in `lane`, which counts modulo the warp's size.
INLINE T from_lane(T value, uint lane) {
    Words parts;
    parts.value = value;
    for (uint word = 0; word < sizeof(Words) / 4; ++word) {
        parts.words[word] = kiln_shuffle(parts.words[word], lane);
    }
    return parts.value;
}

// An inclusive scan across the lanes of a warp.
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

// Loads the chunk that starts at element `first`, with padding from `end` on. A `whole` chunk is
// aligned and lies before `end`, so it moves in wide words. Callers pass `whole` as a constant, in
// a loop for each value: otherwise compilers merge the two paths into the slower one.
INLINE void load_chunk(global const Input* in, ulong first, ulong end, bool whole, Pack* packs) {
    const ulong own = first + kiln_lane() * PACK;
    if (whole) {
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            load_pack(in, own / PACK + row * KILN_WARP_SIZE, &packs[row]);
        }
        return;
    }
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        UNROLL_PARTIAL
        for (int item = 0; item < PACK; ++item) {
            const ulong at = own + row * ROW + item;
            // With `?:`, Mesa's Rusticl turns a padding of one byte into 0.
            T value = padding();
            if (at < end) {
                value = widen(in[at]);
            }
            packs[row].items[item] = value;
        }
    }
}

// The reverse of load_chunk. It writes nothing from `end` on.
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

// Adds a chunk to `totals`. If the operation commutes, each element of each lane's pack has a total
// of its own, and fold_span combines them at the end. Otherwise the order must be kept, and the one
// running total is the first element in the last lane.
INLINE void fold_chunk(global const Input* in, ulong first, ulong end, bool whole, Pack* totals) {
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

// The total of the elements from `first` to `end`. Only the last lane's result is complete.
INLINE T fold_span(global const Input* in, ulong first, ulong end) {
    Pack totals;
#pragma unroll
    for (int item = 0; item < PACK; ++item) {
        totals.items[item] = padding();
    }
    for (; first + CHUNK <= end && is_aligned(in, sizeof(uint4)); first += CHUNK) {
        fold_chunk(in, first, end, /*whole=*/true, &totals);
    }
    for (; first < end; first += CHUNK) {
        fold_chunk(in, first, end, /*whole=*/false, &totals);
    }
    return COMMUTES ? scan_warp(fold_pack(&totals)) : totals.items[0];
}

// Writes the total of each span to `out`. The first includes the start value, and is written even
// for an empty input.
kernel void totals(global const Input* in, ulong count, uint rounds, global T* out, uint has_start,
                   START start) {
    const ulong span = get_global_id(0) / KILN_WARP_SIZE;
    const ulong first = span * rounds * CHUNK;
    if (span == 0 || first < count) {
        T total = fold_span(in, first, min(first + rounds * CHUNK, count));
        if (count == 0) {
            total = has_start ? start : identity();
        } else if (span == 0 && has_start) {
            total = combine(start, total);
        }
        if (kiln_lane() == KILN_WARP_SIZE - 1) {
            out[span] = total;
        }
    }
}

// Without a start value, an exclusive scan leaves the padding in out[0]. Where that differs from
// the identity, this corrects it. It is called by the work-item that stored out[0].
INLINE void open_scan(global T* out, bool inclusive, uint has_start) {
#ifdef PADDING
    if (!inclusive && !has_start) {
        out[0] = identity();
    }
#endif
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
