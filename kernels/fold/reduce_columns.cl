// Folds each column of `arrays` matrices, which have `length` rows of `width` elements. The rows
// are shared among `parts`, and each matrix gives a row of totals for each part.
//
// A work-item has KILN_COLUMNS neighbouring columns; on a GPU that is one. There a work-group cuts
// its part into "slices" again, whose totals meet in local memory. If the operation commutes, the
// slices take the rows in turns: then even narrow matrices are read in order.
#include "reduce_level.h"

#define TAKES_TURNS (KILN_COMMUTES && !KILN_IS_CPU)

__attribute__((reqd_work_group_size(KILN_GROUP, 1, 1))) kernel void
reduce(ulong arrays, ulong length, ulong width, uint parts, uint slices, global KilnTotal* totals,
       global KilnOut* out KILN_INPUT_PARAMETERS) {
    const KilnInputs inputs = KILN_GIVEN_INPUTS;
    const uint id = get_local_id(0);
    const uint across = KILN_GROUP / slices;
    const uint slice = id / across;
    const uint groups_in_part = (uint)get_num_groups(0) / parts;
    const uint part = (uint)get_group_id(0) / groups_in_part;
    // Counts through the columns of all matrices.
    const ulong item = (get_group_id(0) - part * groups_in_part) * across + id % across;
    const ulong items_in_array = (width + KILN_COLUMNS - 1) / KILN_COLUMNS;
    const ulong array = item / items_in_array;
    const ulong left = (item - array * items_in_array) * KILN_COLUMNS;
    const uint columns = KILN_COLUMNS == 1 ? 1 : min(width - left, (ulong)KILN_COLUMNS);

    const ulong share = TAKES_TURNS ? 1 : length / (parts * slices) + 1;
    const ulong first_row = (part * slices + slice) * share;
    const ulong end_row = TAKES_TURNS ? length : min(first_row + share, length);
    const ulong end = array < arrays ? (array * length + end_row) * width : 0;
    const ulong step = TAKES_TURNS ? parts * slices * width : width;

    T sums[KILN_COLUMNS];
    for (uint column = 0; column < columns; ++column) {
        sums[column] = length == 0 ? kiln_identity() : kiln_padding();
    }
    ulong at = (array * length + first_row) * width + left;
#if KILN_COLUMNS == 1
    // Past the end, a batch reads its first row again: with no branch, its loads are all issued
    // together.
    enum { BATCH = sizeof(T) <= 8 ? 16 : 4 };
    for (; at < end; at += BATCH * step) {
        T values[BATCH];
#pragma unroll
        for (uint row = 0; row < BATCH; ++row) {
            values[row] = kiln_evaluate_at(&inputs, at + row * step < end ? at + row * step : at);
        }
#pragma unroll
        for (uint row = 0; row < BATCH; ++row) {
            if (at + row * step < end) {
                sums[0] = kiln_combine(sums[0], values[row]);
            }
        }
    }
#else
    for (; at < end; at += step) {
        for (uint column = 0; column < columns; ++column) {
            sums[column] = kiln_combine(sums[column], kiln_evaluate_at(&inputs, at + column));
        }
    }
#endif
#if KILN_GROUP > 1
    local T traded[KILN_GROUP];
    for (uint distance = 1; distance < slices; distance *= 2) {
        if ((slice & (2 * distance - 1)) == distance) {
            traded[id] = sums[0];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if ((slice & (2 * distance - 1)) == 0) {
            sums[0] = kiln_combine(sums[0], traded[id + distance * across]);
        }
    }
#endif
    for (uint column = 0; column < columns && slice == 0 && array < arrays; ++column) {
        store_total(sums[column], (array * parts + part) * width + left + column, totals, out);
    }
}
