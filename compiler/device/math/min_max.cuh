// Minimum and maximum, of integers and reals alike.
#pragma once

template <class T> __device__ T max(T x, T y) { return T(::max(x, y)); }
template <class T> __device__ T min(T x, T y) { return T(::min(x, y)); }
template <class T> __device__ T clamp(T x, T low, T high) { return min(max(x, low), high); }
