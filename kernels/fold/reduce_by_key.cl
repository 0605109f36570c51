// Folds each run of equal keys. An element whose key differs from the one before is the "head" of a
// run. A head writes its own key, and the total of the run that it ends. carry_passes.hpp explains
// the kernels.
#include "operation.h"

#include "count_out.h"
#include "equal_keys.h"

// The heads so far, and the total since the last of them.
typedef struct {
    ulong runs;
    T total;
} Carry;

INLINE Carry empty_carry(void) {
    const Carry carry = {0, kiln_padding()};
    return carry;
}

INLINE Carry combine_carries(Carry a, Carry b) {
    if (b.runs == 0) {
        b.total = kiln_combine(a.total, b.total);
    }
    b.runs += a.runs;
    return b;
}

// Adds one element.
INLINE T extend_run(T total, T value, bool is_head) {
    if (!is_head) {
        value = kiln_combine(total, value);
    }
    return value;
}

// The outputs have `room` for that many runs.
#define BY_KEY_PARAMETERS                                                                          \
    ulong count, ulong span, global void *board, global const KilnKey *keys,                       \
        global KilnKey *out_keys, global KilnOut *out, ulong room, global uint *runs_out,          \
        uint runs_words KILN_INPUT_PARAMETERS

INLINE void store_last_run(Carry all, global KilnOut* out, ulong room, global uint* runs_out,
                           uint runs_words) {
    if (all.runs <= room) {
        out[all.runs - 1] = KILN_OUT_STORE(all.total);
    }
    store_count(runs_out, runs_words, all.runs);
}

#if KILN_WARP_SIZE > 1
#include "group_size.h"
#include "look_back.h"

// A work-item has a single, long pack.
#define CHUNK (KILN_WARP_SIZE * KILN_PACK)
// A place in a warp's local memory. The gaps keep the lanes in different banks.
#define STAGED(index) ((index) + (index) / 32)

IN_GROUPS_OF(KILN_GROUP)
kernel void one_pass(BY_KEY_PARAMETERS) {
    local uint drawn;
    local Carry warps[WARPS];
    // What the heads write is collected here, so that the stores to global memory coalesce.
    local KilnKey staged_keys[WARPS][STAGED(CHUNK)];
    local KilnOut staged_totals[WARPS][STAGED(CHUNK)];
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const uint tile = draw_tile(board, &drawn);
    const uint warp = get_local_id(0) / KILN_WARP_SIZE;
    const ulong first = ((ulong)tile * KILN_GROUP + get_local_id(0)) * KILN_PACK;
    const uint size = min(sub_sat(count, first), (ulong)KILN_PACK);

    KILN_PACK_OF(KilnKey, KILN_KEY_WORD) own;
    T values[KILN_PACK];
    KilnKey previous = keys[min(sub_sat(first, 1UL), count - 1)];
    if (size == KILN_PACK && kiln_can_load_words(&inputs) &&
        is_aligned(keys, sizeof(KILN_KEY_WORD))) {
        KILN_LOAD_PACK(own, keys + first, KILN_KEY_WORD)
        kiln_evaluate_pack(&inputs, first, /*in_words=*/true, values);
    } else {
#pragma unroll
        for (uint item = 0; item < KILN_PACK; ++item) {
            own.items[item] = previous;
            values[item] = kiln_padding();
            if (item < size) {
                own.items[item] = keys[first + item];
                values[item] = kiln_evaluate_at(&inputs, first + item);
            }
        }
    }
    uint heads = first == 0;
    T total = kiln_padding();
#pragma unroll
    for (uint item = 0; item < KILN_PACK; ++item) {
        heads |= (uint)(item < size && keys_differ(previous, own.items[item])) << item;
        previous = own.items[item];
        total = extend_run(total, values[item], heads >> item & 1);
    }

    const Carry own_total = {popcount(heads), total};
    const Carry through = scan_warp(own_total);
    Carry lower = from_lane(through, kiln_lane() - 1);
    if (kiln_lane() == 0) {
        lower = empty_carry();
    }
    const Carry before = before_warp(board, tile, through, warps);
    if (first < count && count <= first + KILN_PACK) {
        store_last_run(combine_carries(before, through), out, room, runs_out, runs_words);
    }

    total = combine_carries(before, lower).total;
    uint place = lower.runs;
#pragma unroll
    for (uint item = 0; item < KILN_PACK; ++item) {
        const bool is_head = heads >> item & 1;
        if (is_head) {
            staged_keys[warp][STAGED(place)] = own.items[item];
            staged_totals[warp][STAGED(place)] = KILN_OUT_STORE(total);
            ++place;
        }
        total = extend_run(total, values[item], is_head);
    }
    const uint warp_runs = kiln_shuffle(place, KILN_WARP_SIZE - 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint index = kiln_lane(); index < warp_runs; index += KILN_WARP_SIZE) {
        const ulong run = before.runs + index;
        if (run < room) {
            out_keys[run] = staged_keys[warp][STAGED(index)];
        }
        if (run - 1 < room) {
            out[run - 1] = staged_totals[warp][STAGED(index)];
        }
    }
}

#else
#include "scan_totals.h"

kernel void total_spans(BY_KEY_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    Carry carry = empty_carry();
    const ulong end = SPAN_END;
    for (ulong at = SPAN_FIRST; at < end; ++at) {
        const bool is_head = starts_run(keys, at);
        carry.runs += is_head;
        carry.total = extend_run(carry.total, kiln_evaluate_at(&inputs, at), is_head);
    }
    ((global Carry*)board)[get_global_id(0)] = carry;
}

kernel void finish_spans(BY_KEY_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    Carry carry = before_span(board);
    const ulong end = SPAN_END;
    for (ulong at = SPAN_FIRST; at < end; ++at) {
        const bool is_head = starts_run(keys, at);
        if (is_head && carry.runs < room) {
            out_keys[carry.runs] = keys[at];
        }
        if (is_head && carry.runs - 1 < room) {
            out[carry.runs - 1] = KILN_OUT_STORE(carry.total);
        }
        carry.runs += is_head;
        carry.total = extend_run(carry.total, kiln_evaluate_at(&inputs, at), is_head);
    }
    if (SPAN_FIRST < end && end == count) {
        store_last_run(carry, out, room, runs_out, runs_words);
    }
}
#endif
