// Barriers and fences.
#pragma once

#include "atomics/orders.cuh"

__device__ inline void barrier(uint) { __syncthreads(); }
__device__ inline void work_group_barrier(uint, uint scope = in_group) {
    if (scope == in_device || scope == in_system) {
        fence(scope);
    }
    __syncthreads();
}

__device__ inline void mem_fence(uint flags) {
    constexpr uint global_fence = 2;
    (flags & global_fence) != 0 ? __threadfence() : __threadfence_block();
}
__device__ inline void read_mem_fence(uint flags) { mem_fence(flags); }
__device__ inline void write_mem_fence(uint flags) { mem_fence(flags); }
