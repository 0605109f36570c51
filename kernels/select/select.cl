// Copies the elements `x` that a condition picks, or with KILN_UNIQUE those that differ from the
// one before. With KILN_KEEPS_REST, the others follow them. layout.hpp explains rows, chunks and
// tiles, and carry_passes.hpp the kernels.
#include "formula.h"

#include "count_out.h"
#if KILN_UNIQUE
#include "equal_keys.h"
#else
typedef KILN_KEY_STORED KilnKey;
#endif

// The number of elements picked.
typedef ulong Carry;
#define combine_carries(a, b) ((a) + (b))
#define empty_carry() 0UL

// `out` has `room` for that many. If the number that will be picked is `known`, the rest keep their
// order. Else they fill `out` from its end.
#define SELECT_PARAMETERS                                                                          \
    ulong count, ulong span, global void *board, global KilnKey *out, ulong room,                  \
        global const ulong *known, global uint *count_out, uint count_words KILN_INPUT_PARAMETERS

INLINE bool is_picked(const KilnInputs* inputs, ulong at) {
#if KILN_UNIQUE
    return starts_run(inputs->kiln_in_x, at);
#else
    return kiln_evaluate_at(inputs, at);
#endif
}

#if KILN_WARP_SIZE > 1
#include "group_size.h"
#include "lane_sums.h"
#include "look_back.h"

#define ROW (KILN_WARP_SIZE * KILN_PACK)
#define CHUNK (KILN_ROWS * ROW)

typedef KILN_PACK_OF(KilnKey, KILN_KEY_WORD) SelectPack;

// Loads an aligned pack, and returns a bit for each of its elements that is picked.
INLINE uint load_pack(const KilnInputs* inputs, ulong first, SelectPack* pack) {
    KILN_LOAD_PACK(*pack, inputs->kiln_in_x + first, KILN_KEY_WORD)
    uint picked = 0;
#if KILN_UNIQUE
    picked = first == 0;
    KilnKey previous = inputs->kiln_in_x[first - (first != 0)];
#pragma unroll
    for (uint item = 0; item < KILN_PACK; ++item) {
        picked |= (uint)keys_differ(previous, pack->items[item]) << item;
        previous = pack->items[item];
    }
#else
    KilnResult holds[KILN_PACK];
    kiln_evaluate_pack(inputs, first, /*in_words=*/true, holds);
#pragma unroll
    for (uint item = 0; item < KILN_PACK; ++item) {
        picked |= (uint)holds[item] << item;
    }
#endif
    return picked;
}

// Sorts a chunk into local memory: the picked elements from its front, and the rest from its back.
// Returns how many were picked. The chunk is whole and aligned.
INLINE uint stage_packs(const KilnInputs* inputs, ulong first, local KilnKey* staged) {
    const uint own = kiln_lane() * KILN_PACK;
    SelectPack packs[KILN_ROWS];
    uint picked[KILN_ROWS];
#pragma unroll
    for (uint row = 0; row < KILN_ROWS; ++row) {
        picked[row] = load_pack(inputs, first + own + row * ROW, &packs[row]);
    }
    uint total = 0;
#pragma unroll
    for (uint row = 0; row < KILN_ROWS; ++row) {
        const uint through = total + sum_through_lane(popcount(picked[row]));
        uint place = through - popcount(picked[row]);
#pragma unroll
        for (uint item = 0; item < KILN_PACK; ++item) {
            const bool is_in = picked[row] >> item & 1;
            const uint rest = own + row * ROW + item - place;
            if (is_in || KILN_KEEPS_REST) {
                staged[is_in ? place : CHUNK - 1 - rest] = packs[row].items[item];
            }
            place += is_in;
        }
        total = kiln_shuffle(through, KILN_WARP_SIZE - 1);
    }
    return total;
}

// The same for the first `size` elements of any chunk.
INLINE uint stage_singly(const KilnInputs* inputs, ulong first, uint size, local KilnKey* staged) {
    enum { BATCH = KILN_ROWS * KILN_PACK < 8 ? KILN_ROWS * KILN_PACK : 8 };
    uint total = 0;
#pragma unroll 1
    for (uint done = 0; done < size; done += BATCH * KILN_WARP_SIZE) {
        KilnKey elements[BATCH];
        bool holds[BATCH];
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            const ulong at = first + min(done + item * KILN_WARP_SIZE + kiln_lane(), size - 1);
            elements[item] = inputs->kiln_in_x[at];
            holds[item] = is_picked(inputs, at);
        }
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            const uint index = done + item * KILN_WARP_SIZE + kiln_lane();
            const uint lanes = kiln_ballot(index < size && holds[item]);
            const uint place = total + popcount(lanes & ((1U << kiln_lane()) - 1));
            if (index < size && (holds[item] || KILN_KEEPS_REST)) {
                staged[holds[item] ? place : CHUNK - 1 - (index - place)] = elements[item];
            }
            total += popcount(lanes);
        }
    }
    return total;
}

IN_GROUPS_OF(KILN_GROUP)
kernel void one_pass(SELECT_PARAMETERS) {
    local uint drawn;
    local Carry warps[WARPS];
    local KilnKey chunks[WARPS][CHUNK];
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const uint tile = draw_tile(board, &drawn);
    const uint warp = get_local_id(0) / KILN_WARP_SIZE;
    const ulong first = ((ulong)tile * WARPS + warp) * CHUNK;
    local KilnKey* const staged = chunks[warp];
    const uint size = min(sub_sat(count, first), (ulong)CHUNK);
    const uint picked = size == CHUNK && kiln_can_load_words(&inputs)
                            ? stage_packs(&inputs, first, staged)
                            : stage_singly(&inputs, first, size, staged);
    const ulong before = before_warp(board, tile, picked, warps);

    const uint fitting = min(sub_sat(room, before), (ulong)picked);
    global KilnKey* const to = out + min(before, room);
#pragma unroll 4
    for (uint index = kiln_lane(); index < fitting; index += KILN_WARP_SIZE) {
        to[index] = staged[index];
    }
#if KILN_KEEPS_REST
    const uint rest = size - picked;
    const ulong start = known ? *known + (first - before) : count - 1 - (first - before);
    const int step = known ? 1 : -1;
#pragma unroll 4
    for (uint index = kiln_lane(); index < rest; index += KILN_WARP_SIZE) {
        out[start + (int)index * step] = staged[CHUNK - 1 - index];
    }
#endif
    if (tile == get_num_groups(0) - 1 && get_local_id(0) == KILN_GROUP - 1) {
        store_count(count_out, count_words, before + picked);
    }
}

#else
#include "scan_totals.h"

kernel void total_spans(SELECT_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const ulong end = SPAN_END;
    uint picked = 0;
    for (ulong at = SPAN_FIRST; at < end; ++at) {
        picked += is_picked(&inputs, at);
    }
    ((global Carry*)board)[get_global_id(0)] = picked;
}

// A work-item first lists the picked elements of this many. That takes no branch, which a CPU would
// often mispredict.
#define BATCH (KILN_IS_CPU ? 256 : 8)

kernel void finish_spans(SELECT_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const ulong end = SPAN_END;
    ulong picked = before_span(board);
#if KILN_KEEPS_REST
    const ulong rest_start = known ? *known : count - 1;
    const long step = known ? 1 : -1;
    for (ulong at = SPAN_FIRST; at < end; ++at) {
        const ulong is_in = is_picked(&inputs, at);
        const ulong place_in_rest = rest_start + step * (at - picked);
        out[(picked & -is_in) | (place_in_rest & (is_in - 1))] = inputs.kiln_in_x[at];
        picked += is_in;
    }
#else
    for (ulong first = SPAN_FIRST; first < end; first += BATCH) {
        const uint size = min(end - first, (ulong)BATCH);
        uint places[BATCH];
        uint found = 0;
        for (uint place = 0; place < size; ++place) {
            places[found] = place;
            found += is_picked(&inputs, first + place);
        }
        const uint fitting = min(sub_sat(room, picked), (ulong)found);
        for (uint index = 0; index < fitting; ++index) {
            out[picked + index] = inputs.kiln_in_x[first + places[index]];
        }
        picked += found;
    }
#endif
    if (SPAN_FIRST < end && end == count) {
        store_count(count_out, count_words, picked);
    }
}
#endif
