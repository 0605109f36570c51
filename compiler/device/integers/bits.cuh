// Counting, rotating and joining bits.
#pragma once

#include "types/scalars.cuh"
#include "types/traits.cuh"

template <class T> __device__ T clz(T x) {
    return sizeof(T) == 8 ? __clzll(x) : __clz(Bits<T>(x)) - (32 - sizeof(T) * 8);
}

template <class T> __device__ T popcount(T x) {
    return sizeof(T) == 8 ? __popcll(x) : __popc(Bits<T>(x));
}

template <class T> __device__ T rotate(T x, T count) {
    constexpr uint last = sizeof(T) * 8 - 1;
    return (Bits<T>(x) << (count & last)) | (Bits<T>(x) >> (-uint(count) & last));
}

template <class T> __device__ auto upsample(T high, Bits<T> low) {
    using Wide = Integers<sizeof(T) * 2>;
    const typename Wide::Unsigned bits = (ulong(high) << (sizeof(T) * 8)) | low;
    if constexpr (is_signed<T>) {
        return typename Wide::Signed(bits);
    } else {
        return bits;
    }
}

template <class T> __device__ T ctz(T x) { return popcount(Bits<T>(~x & (Bits<T>(x) - 1))); }
