// Moves `count` elements, from their positions or with SCATTERS to them. The side that the
// positions point into has `size` elements. A work-item does ROUNDS batches, and loads a whole
// batch before it stores, so that the loads overlap.
#include "moved.h"

kernel void move(global const WORD* from, global const POSITION* positions, global WORD* to,
                 ulong count, ulong size) {
    global const Moved* const in = (global const Moved*)from;
    global Moved* const out = (global Moved*)to;
    ulong first = get_group_id(0) * ROUNDS * BATCH * GROUP + get_local_id(0);
    for (uint round = 0; round < ROUNDS && first < count; ++round, first += BATCH * GROUP) {
        ulong places[BATCH];
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            places[item] = positions[min(first + item * GROUP, count - 1)];
        }
        Moved elements[BATCH];
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            const ulong at = first + item * GROUP;
            if (SCATTERS ? at < count : places[item] < size) {
                MOVE(elements[item], in[SCATTERS ? at : places[item]])
            }
        }
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            const ulong at = first + item * GROUP;
            if (at < count && places[item] < size) {
                MOVE(out[SCATTERS ? places[item] : at], elements[item])
            }
        }
    }
}
