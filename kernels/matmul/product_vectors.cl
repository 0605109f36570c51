// A product whose `b` has only COLUMNS columns, so that reading `a` takes all the time. A work-item
// has ROWS rows of `a`, and loads TURNS elements of each at once.
#define SUMS (ROWS * COLUMNS)
#include "product_slices.h"

// Adds the terms at `first` and at the next multiples of `step`. Unless they are `whole`, some may
// lie beyond `depth`.
INLINE void add_terms(global const Stored* const* rows, global const Stored* b,
                      const Geometry* shape, uint first, uint step, uint depth, bool whole,
                      Sum* sums) {
    Stored of_a[TURNS][ROWS];
    Stored of_b[TURNS][COLUMNS];
#pragma unroll
    for (uint turn = 0; turn < TURNS; ++turn) {
        const uint at = first + turn * step;
        const bool is_there = whole || at < depth;
#pragma unroll
        for (uint row = 0; row < ROWS; ++row) {
            of_a[turn][row] = is_there ? rows[row][(ulong)at * shape->a.along] : 0;
        }
#pragma unroll
        for (uint column = 0; column < COLUMNS; ++column) {
            of_b[turn][column] =
                is_there ? b[(ulong)at * shape->b.along + (ulong)column * shape->b.across] : 0;
        }
    }
#pragma unroll
    for (uint turn = 0; turn < TURNS; ++turn) {
#pragma unroll
        for (uint index = 0; index < SUMS; ++index) {
            sums[index] += widen(of_a[turn][index / COLUMNS]) * widen(of_b[turn][index % COLUMNS]);
        }
    }
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void product(PRODUCT_PARAMETERS,
                                                                       uint slice_bits) {
    local Sum traded[SUMS * GROUP];
    FIND_OWN_PART
    const Grid grid = grid_of(slice_bits, /*slices_first=*/shape.a.along == 1);
    const uint first_row = (uint)get_group_id(0) * ROWS * grid.rows + grid.row;
    global const Stored* rows[ROWS];
#pragma unroll
    for (uint row = 0; row < ROWS; ++row) {
        rows[row] = a + (ulong)min(first_row + row * grid.rows, shape.m - 1) * shape.a.across;
    }
    Sum sums[SUMS] = {0};
    uint at = grid.slice;
#pragma unroll 1
    for (; at + (TURNS - 1) * grid.slices < depth; at += TURNS * grid.slices) {
        add_terms(rows, b, &shape, at, grid.slices, depth, /*whole=*/true, sums);
    }
    if (at < depth) {
        add_terms(rows, b, &shape, at, grid.slices, depth, /*whole=*/false, sums);
    }
    add_slices(&grid, sums, traded);
#pragma unroll
    for (uint index = 0; index < SUMS; ++index) {
        const uint row = first_row + index / COLUMNS * grid.rows;
        if (grid.slice == 0 && row < shape.m) {
            store_sum(&result, row, index % COLUMNS, sums[index]);
        }
    }
}
