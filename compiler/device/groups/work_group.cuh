// The functions that all work-items of a group call together. Each warp folds its own values, and
// the warps' results then meet in local memory.
#pragma once

#include "groups/sub_group.cuh"

// One place for each warp.
template <class T> __device__ T* warp_results() {
    __shared__ T results[32];
    return results;
}

template <class T> __device__ T broadcast_from(Range range, T value, ulong item) {
    if (item_in_group(range) == item) {
        *warp_results<T>() = value;
    }
    __syncthreads();
    value = *warp_results<T>();
    __syncthreads();
    return value;
}
template <class T>
__device__ T work_group_broadcast(Range range, T value, ulong x, ulong y = 0, ulong z = 0) {
    const auto size = range.local_size();
    return broadcast_from(range, value, (z * size.y + y) * size.x + x);
}

// Shares each warp's `total`, and combines those of the warps below `end`.
template <class Operation, class T> __device__ T fold_warps(Range range, T total, uint end) {
    T* const results = warp_results<T>();
    if (item_in_group(range) % 32 == 0) {
        results[item_in_group(range) / 32] = total;
    }
    __syncthreads();
    T result = end == 0 ? Operation::template identity<T>() : results[0];
    for (uint warp = 1; warp < end; ++warp) {
        result = Operation::combine(result, results[warp]);
    }
    __syncthreads();
    return result;
}

template <class Operation, class T> __device__ T reduce(Range range, T value) {
    const uint warps = (product_of(range.local_size()) + 31) / 32;
    return fold_warps<Operation>(range, reduce<Operation>(present_team(range, 32), value), warps);
}

#define KILN_GROUP_SCAN(scan)                                                                      \
    template <class Operation, class T> __device__ T scan(Range range, T value) {                  \
        const Team team = present_team(range, 32);                                                 \
        const uint warp = item_in_group(range) / 32;                                               \
        const T own = scan<Operation>(team, value);                                                \
        const T before = fold_warps<Operation>(range, reduce<Operation>(team, value), warp);       \
        return warp == 0 ? own : Operation::combine(before, own);                                  \
    }
KILN_GROUP_SCAN(scan_inclusive)
KILN_GROUP_SCAN(scan_exclusive)

KILN_FOLDS(work_group_, _add, add, Range, value)
KILN_FOLDS(work_group_, _min, min, Range, value)
KILN_FOLDS(work_group_, _max, max, Range, value)

__device__ inline int work_group_any(Range range, int vote) {
    return work_group_reduce_max(range, int(vote != 0));
}
__device__ inline int work_group_all(Range range, int vote) {
    return !work_group_any(range, !vote);
}
