// Blends and steps.
#pragma once

#include "math/min_max.cuh"

template <class T> __device__ T mix(T x, T y, T share) { return x + (y - x) * share; }

template <class T> __device__ T step(T edge, T x) { return x < edge ? 0 : 1; }

template <class T> __device__ T smoothstep(T low, T high, T x) {
    const T t = clamp((x - low) / (high - low), T(0), T(1));
    return t * t * (3 - 2 * t);
}

template <class T> __device__ T sign(T x) {
    return x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0);
}
