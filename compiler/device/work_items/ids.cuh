// Where a work-item is, and how large its group and its range are.
#pragma once

#include "types/scalars.cuh"
#include "work_items/range.cuh"

__device__ inline uint get_work_dim(Range range) { return range.dimensions; }

__device__ inline ulong get_global_id(Range range, uint axis) {
    return along(range.first_id, axis, 0) + along(Range::item(), axis, 0);
}

__device__ inline ulong get_global_size(Range range, uint axis) {
    return along(range.size, axis, 1);
}

__device__ inline ulong get_global_offset(Range range, uint axis) {
    return along(range.offset, axis, 0);
}

__device__ inline ulong get_group_id(Range range, uint axis) {
    return along(range.first_group, axis, 0) + along(blockIdx, axis, 0);
}

__device__ inline ulong get_num_groups(Range range, uint axis) {
    return along(range.groups, axis, 1);
}

__device__ inline ulong get_local_id(uint axis) { return along(threadIdx, axis, 0); }

__device__ inline ulong get_local_size(uint axis) { return along(blockDim, axis, 1); }
