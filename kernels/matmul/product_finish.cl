// Adds up the partial sums of a split product. Dimension 1 counts the products of the batch.
#define SUMS 1
#include "product_slices.h"

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void finish(PRODUCT_PARAMETERS,
                                                                      uint slice_bits) {
    local Sum traded[GROUP];
    const Grid grid = grid_of(slice_bits, /*slices_first=*/false);
    // Only small matrices are split.
    const uint size = shape.m * shape.n;
    const uint at = (uint)get_group_id(0) * grid.rows + grid.row;
    global const Sum* const own =
        partials + get_group_id(1) * shape.parts * size + min(at, size - 1);
    Sum sum = 0;
    for (uint first = grid.slice; first < shape.parts; first += 8 * grid.slices) {
        Sum terms[8];
#pragma unroll
        for (uint turn = 0; turn < 8; ++turn) {
            const uint part = first + turn * grid.slices;
            terms[turn] = part < shape.parts ? own[(ulong)part * size] : 0;
        }
#pragma unroll
        for (uint turn = 0; turn < 8; ++turn) {
            sum += terms[turn];
        }
    }
#if GROUP > 1
    add_slices(&grid, &sum, traded);
#endif
    if (grid.slice == 0 && at < size) {
        const Result result = {
            c + get_group_id(1) * shape.c.batch, 0, shape.c, shape.n, alpha, beta};
        store_sum(&result, at / shape.n, at % shape.n, sum);
    }
}
