// Atomic operations on global and local memory.
#pragma once

#include "types/scalars.cuh"
#include "types/traits.cuh"

// CUDA has its 64-bit atomics for `long long`.
__device__ inline int* word(int* place) { return place; }
__device__ inline uint* word(uint* place) { return place; }
__device__ inline float* word(float* place) { return place; }
__device__ inline unsigned long long* word(long* place) { return (unsigned long long*)place; }
__device__ inline unsigned long long* word(ulong* place) { return (unsigned long long*)place; }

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
__device__ inline long atomic_min(long* place, long value) {
    return atomicMin((long long*)place, value);
}
__device__ inline long atomic_max(long* place, long value) {
    return atomicMax((long long*)place, value);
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
