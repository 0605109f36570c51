// Copies between global and local memory.
#pragma once

#include "work_items/linear_ids.cuh"

// The group's items share the copy, and waiting for it is a barrier.
template <class T>
__device__ void copy_in_group(Range range, T* to, ulong to_step, const T* from, ulong from_step,
                              ulong count) {
    for (ulong at = item_in_group(range); at < count; at += product_of(range.local_size())) {
        to[at * to_step] = from[at * from_step];
    }
}
template <class T>
__device__ uint async_gather(Range range, T* to, const T* from, ulong count, ulong stride,
                             uint event) {
    copy_in_group(range, to, 1, from, stride, count);
    return event;
}
template <class T>
__device__ uint async_scatter(Range range, T* to, const T* from, ulong count, ulong stride,
                              uint event) {
    copy_in_group(range, to, stride, from, 1, count);
    return event;
}
template <class T>
__device__ uint async_work_group_copy(Range range, T* to, const T* from, ulong count, uint event) {
    return async_gather(range, to, from, count, 1, event);
}

__device__ inline void wait_group_events(int, uint*) { __syncthreads(); }

__device__ inline void prefetch(const void*, ulong) {}
