// Where a work-item is, and how large its group and its range are. A target runs a range in parts:
// a grid on CUDA, and one work-group on the host. Its Range says where the current part starts, and
// where the work-item is within it.
#pragma once

#include "target/range.cuh"
#include "types/scalars.cuh"
#include "work_items/axes.cuh"

__device__ inline uint get_work_dim(Range range) { return range.part().dimensions; }

// T is int where the pass narrow_ids has found that the program cuts the id down to that.
template <class T = ulong> __device__ T get_global_id(Range range, uint axis) {
    return along(range.part().first_id, axis, T(0)) + along(range.item_in_part(), axis, T(0));
}

__device__ inline ulong get_global_size(Range range, uint axis) {
    return along(range.part().size, axis, 1ULL);
}

__device__ inline ulong get_global_offset(Range range, uint axis) {
    return along(range.part().offset, axis, 0ULL);
}

__device__ inline ulong get_group_id(Range range, uint axis) {
    return along(range.part().first_group, axis, 0ULL) + along(range.group_in_part(), axis, 0ULL);
}

__device__ inline ulong get_num_groups(Range range, uint axis) {
    return along(range.part().groups, axis, 1ULL);
}

__device__ inline ulong get_local_id(Range range, uint axis) {
    return along(range.local_id(), axis, 0ULL);
}

__device__ inline ulong get_local_size(Range range, uint axis) {
    return along(range.local_size(), axis, 1ULL);
}

__device__ inline ulong get_enqueued_local_size(Range range, uint axis) {
    return along(range.part().whole_group, axis, 1ULL);
}
