// A work-item's place as one number, in which x changes fastest.
#pragma once

#include "work_items/ids.cuh"

template <class Triple> __device__ uint product_of(Triple size) { return size.x * size.y * size.z; }

__device__ inline uint item_in_group(Range range) {
    const auto id = range.local_id();
    const auto size = range.local_size();
    return (id.z * size.y + id.y) * size.x + id.x;
}

__device__ inline ulong get_local_linear_id(Range range) { return item_in_group(range); }

__device__ inline ulong get_global_linear_id(Range range) {
    const auto id = [&](uint axis) {
        return get_global_id(range, axis) - get_global_offset(range, axis);
    };
    return (id(2) * get_global_size(range, 1) + id(1)) * get_global_size(range, 0) + id(0);
}
