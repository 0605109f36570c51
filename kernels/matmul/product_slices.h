// A work-group whose work-items form a grid: each "row" of it is for some sums, and each "slice"
// adds a share of their terms. The number of slices is a power of two that the host chooses at each
// launch.
#pragma once

#include "product.h"

typedef struct {
    uint rows;
    uint slices;
    // The work-item's own.
    uint row;
    uint slice;
    // How far the id of the work-item in the next slice is.
    uint to_next_slice;
} Grid;

// Neighbouring work-items should read neighbouring addresses, so either index can come first.
INLINE Grid grid_of(uint slice_bits, bool slices_first) {
    const uint id = get_local_id(0);
    const uint rows = GROUP >> slice_bits;
    const uint slices = 1U << slice_bits;
    const Grid grid = {rows, slices, slices_first ? id >> slice_bits : id & (rows - 1),
                       slices_first ? id & (slices - 1) : id >> popcount(rows - 1),
                       slices_first ? 1 : rows};
    return grid;
}

// Adds the SUMS `sums` of all slices to those of the first, in a tree.
INLINE void add_slices(const Grid* grid, Sum* sums, local Sum* traded) {
    const uint id = get_local_id(0);
    for (uint distance = grid->slices / 2; distance != 0; distance /= 2) {
        if (grid->slice >= distance && grid->slice < 2 * distance) {
#pragma unroll
            for (uint index = 0; index < SUMS; ++index) {
                traded[index * GROUP + id] = sums[index];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (grid->slice < distance) {
#pragma unroll
            for (uint index = 0; index < SUMS; ++index) {
                sums[index] += traded[index * GROUP + id + distance * grid->to_next_slice];
            }
        }
    }
}
