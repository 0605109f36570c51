// Folds a range of a formula's values with a warp or with a work-group. layout.hpp explains rows
// and chunks.
#pragma once

#include "operation.h"

typedef T Carry;
#define combine_carries kiln_combine
#define empty_carry kiln_padding
#include "warp_scan.h"

#define ROW (KILN_WARP_SIZE * KILN_PACK)
#define CHUNK (KILN_ROWS * ROW)
#define WARPS (KILN_GROUP / KILN_WARP_SIZE)

// A commuting operation may have a quicker form for where `a` does come before `b`.
#ifndef KILN_COMBINE_IN_ORDER
#define KILN_COMBINE_IN_ORDER kiln_combine
#endif

INLINE T fold_pack(const T* values) {
    T total = values[0];
#pragma unroll
    for (int item = 1; item < KILN_PACK; ++item) {
        total = KILN_COMBINE_IN_ORDER(total, values[item]);
    }
    return total;
}

// Adds a value from each lane to the running total. If the operation commutes, each lane has a
// total of its own. Otherwise the order must be kept, and only the last lane's counts.
INLINE T add_lanes(T total, T value) {
    return KILN_COMMUTES ? KILN_COMBINE_IN_ORDER(total, value)
                         : kiln_combine(total, scan_warp(value));
}

// Adds the elements from `first` to `end`, one for each lane at a time.
INLINE T fold_singly(const KilnInputs* inputs, ulong first, ulong end, T total) {
    for (; first < end; first += KILN_WARP_SIZE) {
        // With `?:`, Mesa's Rusticl turns a padding of one byte into 0.
        T value = kiln_padding();
        if (first + kiln_lane() < end) {
            value = kiln_evaluate_at(inputs, first + kiln_lane());
        }
        total = add_lanes(total, value);
    }
    return total;
}

// The same for whole packs.
#if KILN_IS_CPU && KILN_IS_INTEGER
INLINE T fold_packs(const KilnInputs* inputs, ulong first, ulong end, bool in_words, T total) {
    // The compiler may regroup integers, and so uses vectors by itself.
    for (; first < end; ++first) {
        total = kiln_combine(total, kiln_evaluate_at(inputs, first));
    }
    return total;
}
#elif KILN_IS_CPU && KILN_COMMUTES
INLINE T fold_packs(const KilnInputs* inputs, ulong first, ulong end, bool in_words, T total) {
    // A total for each element of a pack lets the compiler use vectors.
    T totals[KILN_PACK];
#pragma unroll
    for (int item = 0; item < KILN_PACK; ++item) {
        totals[item] = kiln_padding();
    }
    for (; first < end; first += KILN_PACK) {
#pragma unroll
        for (int item = 0; item < KILN_PACK; ++item) {
            totals[item] =
                KILN_COMBINE_IN_ORDER(totals[item], kiln_evaluate_at(inputs, first + item));
        }
    }
#pragma unroll
    for (int item = 0; item < KILN_PACK; ++item) {
        total = kiln_combine(total, totals[item]);
    }
    return total;
}
#else
INLINE T fold_packs(const KilnInputs* inputs, ulong first, ulong end, bool in_words, T total) {
    for (; first < end; first += CHUNK) {
        // Past the end, a lane reads the last pack again. With no branch around them, a chunk's
        // loads are all issued together.
        const uint last = (uint)min(end - first, (ulong)CHUNK) - KILN_PACK;
        const uint own = kiln_lane() * KILN_PACK;
        T rows[KILN_ROWS];
#pragma unroll
        for (uint row = 0; row < KILN_ROWS; ++row) {
            T values[KILN_PACK];
            kiln_evaluate_pack(inputs, first + min(own + row * ROW, last), in_words, values);
            rows[row] = fold_pack(values);
        }
#pragma unroll
        for (uint row = 0; row < KILN_ROWS; ++row) {
            if (own + row * ROW > last) {
                rows[row] = kiln_padding();
            }
            total = add_lanes(total, rows[row]);
        }
    }
    return total;
}
#endif

// The total of the elements from `first` to `end`. Only the last lane's result is complete.
INLINE T fold_span(const KilnInputs* inputs, ulong first, ulong end) {
    const ulong packs_first = min((first + KILN_PACK - 1) / KILN_PACK * KILN_PACK, end);
    const ulong packs_end = max(end / KILN_PACK * KILN_PACK, packs_first);
    T total = fold_singly(inputs, first, packs_first, kiln_padding());
    if (kiln_can_load_words(inputs)) {
        total = fold_packs(inputs, packs_first, packs_end, /*in_words=*/true, total);
    } else {
        total = fold_packs(inputs, packs_first, packs_end, /*in_words=*/false, total);
    }
    total = fold_singly(inputs, packs_end, end, total);
    return KILN_COMMUTES ? scan_warp(total) : total;
}

// The same with all warps of the work-group, for its first work-item. This has a barrier, and
// `warps` has room for a value of each warp.
INLINE T fold_by_group(const KilnInputs* inputs, ulong first, ulong end, local T* warps) {
#if WARPS == 1
    return fold_span(inputs, first, end);
#else
    // The spans meet at multiples of a pack.
    const ulong base = first / KILN_PACK * KILN_PACK;
    const ulong span = (end - base + WARPS * ROW - 1) / (WARPS * ROW) * ROW;
    const uint warp = get_local_id(0) / KILN_WARP_SIZE;
    const ulong own = base + warp * span;
    T total = fold_span(inputs, clamp(own, first, end), clamp(own + span, first, end));
    if (kiln_lane() == KILN_WARP_SIZE - 1) {
        warps[warp] = total;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        total = warps[0];
        for (uint later = 1; later < WARPS; ++later) {
            total = kiln_combine(total, warps[later]);
        }
    }
    return total;
#endif
}
