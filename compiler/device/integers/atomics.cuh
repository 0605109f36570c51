// Atomic operations on global and local memory.
#pragma once

#include "types/scalars.cuh"
#include "types/traits.cuh"

// CUDA has most of its 64-bit atomics only without a sign.
__device__ inline int* word(int* place) { return place; }
__device__ inline uint* word(uint* place) { return place; }
__device__ inline float* word(float* place) { return place; }
__device__ inline ulong* word(long long* place) { return (ulong*)place; }
__device__ inline ulong* word(ulong* place) { return place; }

template <class T> __device__ T atomic_add(T* place, T value) {
    return atomicAdd(word(place), value);
}
template <class T> __device__ T atomic_sub(T* place, T value) {
    return atomic_add(place, T(0 - Bits<T>(value)));
}
template <class T> __device__ T atomic_inc(T* place) { return atomic_add(place, T(1)); }
template <class T> __device__ T atomic_dec(T* place) { return atomic_add(place, T(-1)); }

template <class T> __device__ T atomic_xchg(T* place, T value) {
    return atomicExch(word(place), value);
}
template <class T> __device__ T atomic_cmpxchg(T* place, T expected, T value) {
    return atomicCAS(word(place), expected, value);
}

template <class T> __device__ T atomic_min(T* place, T value) {
    return atomicMin(word(place), value);
}
template <class T> __device__ T atomic_max(T* place, T value) {
    return atomicMax(word(place), value);
}
__device__ inline long long atomic_min(long long* place, long long value) {
    return atomicMin(place, value);
}
__device__ inline long long atomic_max(long long* place, long long value) {
    return atomicMax(place, value);
}

template <class T> __device__ T atomic_and(T* place, T value) {
    return atomicAnd(word(place), value);
}
template <class T> __device__ T atomic_or(T* place, T value) {
    return atomicOr(word(place), value);
}
template <class T> __device__ T atomic_xor(T* place, T value) {
    return atomicXor(word(place), value);
}
