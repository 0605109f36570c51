// Products, lengths and directions of points.
#pragma once

#include "math/native.cuh"
#include "vectors/vector.cuh"

template <class T> __device__ T dot(T a, T b) { return a * b; }
template <class T, int... I> __device__ T dot(Vec<T, I...> a, Vec<T, I...> b) {
    return (... + (a.s[I] * b.s[I]));
}

template <class T, int... I> __device__ Vec<T, I...> cross(Vec<T, I...> a, Vec<T, I...> b) {
    return {a.s[1] * b.s[2] - a.s[2] * b.s[1], a.s[2] * b.s[0] - a.s[0] * b.s[2],
            a.s[0] * b.s[1] - a.s[1] * b.s[0], 0};
}

// A power of two that keeps a vector's squares in range, given their sum.
template <class T> __device__ T scale_for(T sum) {
    if constexpr (sizeof(T) == 4) {
        return sum < 0x1p-102f ? 0x1p86f : sum > 0x1p127f ? 0x1p-66f : 1;
    } else {
        return sum < 0x1p-969 ? 0x1p563 : sum > 0x1p1023 ? 0x1p-514 : 1;
    }
}

template <class T> __device__ T length(T x) { return ::fabs(x); }
template <class T, int... I> __device__ T length(Vec<T, I...> p) {
    const T factor = scale_for(dot(p, p));
    if (factor == 1) {
        return ::sqrt(dot(p, p));
    }
    p *= p.splat(factor);
    return ::sqrt(dot(p, p)) / factor;
}
template <class V> __device__ auto distance(V a, V b) { return length(a - b); }

template <class T> __device__ T normalize(T x) {
    return x == 0 || x != x ? x : ::copysign(T(1), x);
}
template <class T, int... I> __device__ Vec<T, I...> normalize(Vec<T, I...> p) {
    if (const T factor = scale_for(dot(p, p)); factor != 1) {
        p *= p.splat(factor);
        if (dot(p, p) == 0) {
            return p;
        }
        if (::isinf(dot(p, p))) {
            p = {::copysign(T(::isinf(p.s[I]) ? 1 : 0), p.s[I])...};
        }
    }
    return p * p.splat(::rsqrt(dot(p, p)));
}

template <class V> __device__ float fast_length(V p) { return native_sqrt(dot(p, p)); }
template <class V> __device__ float fast_distance(V a, V b) { return fast_length(a - b); }
__device__ inline float fast_normalize(float x) { return normalize(x); }
template <class V> __device__ V fast_normalize(V p) {
    return dot(p, p) == 0 ? p : p * p.splat(::rsqrtf(dot(p, p)));
}
