// Clang's functions on bytes.
#pragma once

#include "types/scalars.cuh"

__device__ inline void* builtin_memcpy(void* to, const void* from, ulong size) {
    return memcpy(to, from, size);
}
__device__ inline void* builtin_memset(void* to, int byte, ulong size) {
    return memset(to, byte, size);
}

__device__ inline void* builtin_memmove(void* to, const void* from, ulong size) {
    for (ulong step = 0; step < size; ++step) {
        const ulong at = to < from ? step : size - 1 - step;
        ((uchar*)to)[at] = ((const uchar*)from)[at];
    }
    return to;
}

__device__ inline int builtin_memcmp(const void* first, const void* second, ulong size) {
    int difference = 0;
    for (ulong at = 0; at < size && difference == 0; ++at) {
        difference = ((const uchar*)first)[at] - ((const uchar*)second)[at];
    }
    return difference;
}
