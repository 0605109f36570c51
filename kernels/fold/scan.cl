// Scans the values of a formula. layout.hpp explains rows, chunks and tiles, and carry_passes.hpp
// the kernels.
#include "fold_span.h"

#define SCAN_PARAMETERS                                                                            \
    ulong count, ulong span, global void *board, global KilnOut *out, KilnStart start,             \
        uint inclusive KILN_INPUT_PARAMETERS

// Scans one row after `carry`, and returns the carry for the next.
INLINE T scan_row(T* pack, T carry, bool inclusive) {
#pragma unroll
    for (int item = 1; item < KILN_PACK; ++item) {
        pack[item] = kiln_combine(pack[item - 1], pack[item]);
    }
    const T through_own = kiln_combine(carry, scan_warp(pack[KILN_PACK - 1]));
    const T through_lower = from_lane(through_own, kiln_lane() - 1);
    const T before = kiln_lane() == 0 ? carry : through_lower;
#pragma unroll
    for (int item = KILN_PACK - 1; item > 0; --item) {
        pack[item] = kiln_combine(before, inclusive ? pack[item] : pack[item - 1]);
    }
    pack[0] = inclusive ? kiln_combine(before, pack[0]) : before;
    return from_lane(through_own, KILN_WARP_SIZE - 1);
}

// Without a start value, an exclusive scan leaves the padding in out[0]. Where that differs from
// the identity, this corrects it. It is called by the work-item that stored out[0].
INLINE void open_scan(global KilnOut* out, const KilnStart* start, bool inclusive) {
#ifdef KILN_PADDING
    if (!inclusive && !start->is_given) {
        out[0] = KILN_OUT_STORE(kiln_identity());
    }
#endif
}

#if KILN_WARP_SIZE > 1
#undef WARPS
#include "look_back.h"

// A `whole` tile is aligned and lies before `count`, so it moves in words.
INLINE void scan_tile(const KilnInputs* inputs, ulong count, LookBackBoard board,
                      global KilnOut* out, uint tile, T start, bool whole, bool inclusive,
                      local T* warps) {
    const ulong first = ((ulong)tile * WARPS + get_local_id(0) / KILN_WARP_SIZE) * CHUNK;
    const ulong own = first + kiln_lane() * KILN_PACK;
    // The elements from the work-item's first to the end of the input, or at least of the chunk.
    const uint left = min(sub_sat(count, own), (ulong)CHUNK);
    T packs[KILN_ROWS][KILN_PACK];
#pragma unroll
    for (uint row = 0; row < KILN_ROWS; ++row) {
        if (whole) {
            kiln_evaluate_pack(inputs, own + row * ROW, /*in_words=*/true, packs[row]);
            continue;
        }
#pragma unroll
        for (uint item = 0; item < KILN_PACK; ++item) {
            packs[row][item] = kiln_padding();
            if (row * ROW + item < left) {
                packs[row][item] = kiln_evaluate_at(inputs, own + row * ROW + item);
            }
        }
    }
    // The start value goes into the very first chunk, so that the look-back needn't know of it.
    T total = first == 0 ? start : kiln_padding();
#pragma unroll
    for (uint row = 0; row < KILN_ROWS; ++row) {
        total = scan_row(packs[row], total, inclusive);
    }
    const T before = before_warp(board, tile, total, warps);
#pragma unroll
    for (uint row = 0; row < KILN_ROWS; ++row) {
#pragma unroll
        for (uint item = 0; item < KILN_PACK; ++item) {
            packs[row][item] = kiln_combine(before, packs[row][item]);
            if (!whole && row * ROW + item < left) {
                out[own + row * ROW + item] = KILN_OUT_STORE(packs[row][item]);
            }
        }
        if (whole) {
            KILN_STORE_PACK(out + own + row * ROW, packs[row])
        }
    }
}

__attribute__((reqd_work_group_size(KILN_GROUP, 1, 1))) kernel void one_pass(SCAN_PARAMETERS) {
    local uint drawn;
    local T warps[WARPS];
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const uint tile = draw_tile(board, &drawn);
    const T first = kiln_start_or(&start, kiln_padding());
    const bool is_full = (tile + 1UL) * WARPS * CHUNK <= count;
    if (is_full && kiln_can_load_words(&inputs) && kiln_can_store_words(out)) {
        scan_tile(&inputs, count, board, out, tile, first, /*whole=*/true, inclusive, warps);
    } else {
        scan_tile(&inputs, count, board, out, tile, first, /*whole=*/false, inclusive, warps);
    }
    if (tile == 0 && get_local_id(0) == 0) {
        open_scan(out, &start, inclusive);
    }
}

#else
#include "scan_totals.h"

kernel void total_spans(SCAN_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    T total = fold_span(&inputs, SPAN_FIRST, SPAN_END);
    if (get_global_id(0) == 0) {
        total = kiln_combine(kiln_start_or(&start, kiln_padding()), total);
    }
    ((global T*)board)[get_global_id(0)] = total;
}

INLINE void scan_span(const KilnInputs* inputs, global KilnOut* out, ulong at, ulong end, T carry,
                      bool inclusive) {
    for (; at + KILN_PACK <= end; at += KILN_PACK) {
        T pack[KILN_PACK];
        kiln_evaluate_pack(inputs, at, /*in_words=*/false, pack);
        carry = scan_row(pack, carry, inclusive);
#pragma unroll
        for (uint item = 0; item < KILN_PACK; ++item) {
            out[at + item] = KILN_OUT_STORE(pack[item]);
        }
    }
    for (; at < end; ++at) {
        const T through = kiln_combine(carry, kiln_evaluate_at(inputs, at));
        out[at] = KILN_OUT_STORE(inclusive ? through : carry);
        carry = through;
    }
}

kernel void finish_spans(SCAN_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    T carry = before_span(board);
    if (get_global_id(0) == 0) {
        carry = kiln_start_or(&start, carry);
    }
    if (inclusive) {
        scan_span(&inputs, out, SPAN_FIRST, SPAN_END, carry, /*inclusive=*/true);
    } else {
        scan_span(&inputs, out, SPAN_FIRST, SPAN_END, carry, /*inclusive=*/false);
    }
    if (get_global_id(0) == 0) {
        open_scan(out, &start, inclusive);
    }
}
#endif
