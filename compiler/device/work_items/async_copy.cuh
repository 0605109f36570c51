// Copies between global and local memory.
#pragma once

#include "types/scalars.cuh"

// The group's items share the copy, and waiting for it is a barrier.
template <class T>
__device__ void copy_in_group(T* to, ulong to_step, const T* from, ulong from_step, ulong count) {
    const uint first = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    for (ulong at = first; at < count; at += blockDim.x * blockDim.y * blockDim.z) {
        to[at * to_step] = from[at * from_step];
    }
}
template <class T>
__device__ uint async_gather(T* to, const T* from, ulong count, ulong stride, uint event) {
    copy_in_group(to, 1, from, stride, count);
    return event;
}
template <class T>
__device__ uint async_scatter(T* to, const T* from, ulong count, ulong stride, uint event) {
    copy_in_group(to, stride, from, 1, count);
    return event;
}
template <class T>
__device__ uint async_work_group_copy(T* to, const T* from, ulong count, uint event) {
    return async_gather(to, from, count, 1, event);
}

__device__ inline void wait_group_events(int, uint*) { __syncthreads(); }

__device__ inline void prefetch(const void*, ulong) {}
