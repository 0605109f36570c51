// Evaluates a formula at each index. A work-group handles a tile of KILN_ROWS packs for each of its
// work-items. On a CPU it has one work-item, which runs a plain loop. On a GPU a work-item loads
// for all its indices before it stores, so that the loads overlap.
#include "formula.h"

#define ITEMS (KILN_ROWS * KILN_PACK)
#define TILE (KILN_GROUP * ITEMS)

kernel void kiln_transform(const ulong count, global KilnOut* out KILN_INPUT_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const ulong first = get_group_id(0) * TILE;
#if KILN_IS_CPU
    const ulong end = min(first + TILE, count);
    for (ulong at = first; at < end; ++at) {
        out[at] = KILN_OUT_STORE(kiln_evaluate_at(&inputs, at));
    }
#else
    KilnResult results[ITEMS];
    if (first + TILE <= count && kiln_can_load_words(&inputs) && kiln_can_store_words(out)) {
        const ulong own = first + get_local_id(0) * KILN_PACK;
#pragma unroll
        for (int row = 0; row < KILN_ROWS; ++row) {
            kiln_evaluate_pack(&inputs, own + row * KILN_GROUP * KILN_PACK, /*in_words=*/true,
                               results + row * KILN_PACK);
        }
#pragma unroll
        for (int row = 0; row < KILN_ROWS; ++row) {
            KILN_STORE_PACK(out + own + row * KILN_GROUP * KILN_PACK, results + row * KILN_PACK)
        }
        return;
    }
    const ulong own = first + get_local_id(0);
#pragma unroll
    for (int item = 0; item < ITEMS; ++item) {
        if (own + item * KILN_GROUP < count) {
            results[item] = kiln_evaluate_at(&inputs, own + item * KILN_GROUP);
        }
    }
#pragma unroll
    for (int item = 0; item < ITEMS; ++item) {
        if (own + item * KILN_GROUP < count) {
            out[own + item * KILN_GROUP] = KILN_OUT_STORE(results[item]);
        }
    }
#endif
}
