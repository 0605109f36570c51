// Saturating, halving and wide arithmetic.
#pragma once

#include "types/scalars.cuh"
#include "types/traits.cuh"

template <class T> __device__ Bits<T> abs(T x) { return x < 0 ? 0 - Bits<T>(x) : x; }

template <class T> __device__ Bits<T> abs_diff(T x, T y) {
    return x > y ? Bits<T>(x) - Bits<T>(y) : Bits<T>(y) - Bits<T>(x);
}

template <class T> __device__ T add_sat(T x, T y) {
    if (y >= 0) {
        return x > highest<T> - y ? highest<T> : x + y;
    }
    return x < lowest<T> - y ? lowest<T> : x + y;
}

template <class T> __device__ T sub_sat(T x, T y) {
    if (y >= 0) {
        return x < lowest<T> + y ? lowest<T> : x - y;
    }
    return x > highest<T> + y ? highest<T> : x - y;
}

template <class T> __device__ T hadd(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }
template <class T> __device__ T rhadd(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }

template <class T> __device__ T mul_hi(T x, T y) { return (int(x) * uint(y)) >> (sizeof(T) * 8); }
__device__ inline int mul_hi(int x, int y) { return __mulhi(x, y); }
__device__ inline uint mul_hi(uint x, uint y) { return __umulhi(x, y); }
__device__ inline long long mul_hi(long long x, long long y) { return __mul64hi(x, y); }
__device__ inline ulong mul_hi(ulong x, ulong y) { return __umul64hi(x, y); }
template <class T> __device__ T mad_hi(T x, T y, T z) { return Bits<T>(mul_hi(x, y)) + Bits<T>(z); }

// Computes the whole result as a high and a low word.
template <class T> __device__ T mad_sat(T x, T y, T z) {
    using U = Bits<T>;
    const U product = U(ulong(x) * ulong(y));
    const U low = product + U(z);
    const T high = U(mul_hi(x, y)) + U(low < product) - U(z < 0);
    if (high == T(T(low) < 0 ? -1 : 0)) {
        return low;
    }
    return high < 0 ? lowest<T> : highest<T>;
}

// For operands beyond 24 bits the result is unspecified, and a full product is quicker on a GPU.
template <class T> __device__ T mul24(T x, T y) { return uint(x) * uint(y); }
template <class T> __device__ T mad24(T x, T y, T z) { return uint(mul24(x, y)) + uint(z); }
