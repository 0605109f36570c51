// Folds segments of the input: those between `offsets`, or with none, one after every `length`
// elements. Each is cut into `parts` "pieces" with a total each.
//
// A warp takes `per_warp` pieces. A short one is folded by one lane, a longer one by the warp, and
// a very long one by the whole work-group. With `per_warp` 0, each work-group has just one.
#include "reduce_level.h"

typedef struct {
    global const KILN_OFFSET* offsets;
    ulong count;
    ulong length;
    uint parts;
} SegmentList;

typedef struct {
    ulong first;
    ulong end;
    // Whether it stands for an empty segment, whose total is the identity.
    bool is_void;
} SegmentPiece;

INLINE ulong offset_at(const SegmentList* list, ulong segment) {
    return list->offsets ? min((ulong)max(list->offsets[segment], (KILN_OFFSET)0), list->count)
                         : segment * list->length;
}

INLINE SegmentPiece piece_at(const SegmentList* list, ulong index) {
    // Segments are only cut where they are few.
    const ulong segment = list->parts == 1 ? index : (uint)index / list->parts;
    const ulong part = index - segment * list->parts;
    const ulong first = offset_at(list, segment);
    const ulong end = max(first, offset_at(list, segment + 1));
    const ulong length = list->parts == 1 ? end - first : (end - first) / list->parts + 1;
    const SegmentPiece piece = {min(first + part * length, end),
                                min(first + part * length + length, end),
                                first == end && part == 0};
    return piece;
}

INLINE T fold_short(const KilnInputs* inputs, SegmentPiece piece) {
    T total = kiln_padding();
    if (piece.is_void) {
        total = kiln_identity();
    }
#pragma unroll 4
    for (ulong at = piece.first; at < piece.end; ++at) {
        total = kiln_combine(total, kiln_evaluate_at(inputs, at));
    }
    return total;
}

#define SHORT_PIECE 32

__attribute__((reqd_work_group_size(KILN_GROUP, 1, 1))) kernel void
reduce(global const KILN_OFFSET* offsets, ulong count, ulong length, uint parts, ulong pieces,
       uint per_warp, global KilnTotal* totals, global KilnOut* out KILN_INPUT_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const SegmentList list = {offsets, count, length, parts};
#if KILN_WARP_SIZE == 1
    const ulong first = get_global_id(0) * per_warp;
    for (ulong index = first; index < min(first + per_warp, pieces); ++index) {
        const SegmentPiece piece = piece_at(&list, index);
        if (piece.end - piece.first <= SHORT_PIECE) {
            store_total(fold_short(&inputs, piece), index, totals, out);
        } else {
            store_total(fold_span(&inputs, piece.first, piece.end), index, totals, out);
        }
    }
#else
    local T warps[WARPS];
    // For each warp, the lanes whose pieces are left to the work-group.
    local uint left_over[WARPS];
    const uint lane = kiln_lane();
    const uint warp = get_local_id(0) / KILN_WARP_SIZE;
    const ulong group_first = get_group_id(0) * max(WARPS * per_warp, 1U);
    const ulong warp_first = group_first + warp * per_warp;
    const bool has_piece =
        per_warp == 0 ? get_local_id(0) == 0 : lane < per_warp && warp_first + lane < pieces;
    // A warp that has few pieces is quicker than one of its lanes.
    const ulong most_for_lane = per_warp > 2 ? SHORT_PIECE : 4;
    ulong size = 0;
    if (has_piece) {
        const SegmentPiece piece = piece_at(&list, warp_first + lane);
        size = piece.end - piece.first;
        if (size <= most_for_lane) {
            store_total(fold_short(&inputs, piece), warp_first + lane, totals, out);
        }
    }
    const ulong most_for_warp = per_warp == 0 ? most_for_lane : 8 * CHUNK;
    for (uint lanes = kiln_ballot(size > most_for_lane && size <= most_for_warp); lanes != 0;
         lanes &= lanes - 1) {
        const ulong index = warp_first + popcount(~lanes & (lanes - 1));
        const SegmentPiece piece = piece_at(&list, index);
        const T total = fold_span(&inputs, piece.first, piece.end);
        if (lane == KILN_WARP_SIZE - 1) {
            store_total(total, index, totals, out);
        }
    }
    const uint own_left_over = kiln_ballot(size > most_for_warp);
    if (lane == 0) {
        left_over[warp] = own_left_over;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
    for (uint owner = 0; owner < WARPS; ++owner) {
        for (uint lanes = left_over[owner]; lanes != 0; lanes &= lanes - 1) {
            const ulong index = group_first + owner * per_warp + popcount(~lanes & (lanes - 1));
            const SegmentPiece piece = piece_at(&list, index);
            const T total = fold_by_group(&inputs, piece.first, piece.end, warps);
            if (get_local_id(0) == 0) {
                store_total(total, index, totals, out);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
#endif
}
