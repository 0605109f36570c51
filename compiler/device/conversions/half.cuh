// Halves, which are only stored, and computed with as floats.
#pragma once

#include "conversions/rounding.cuh"
#include "target/half.cuh"
#include "types/scalars.cuh"
#include "vectors/vector.cuh"

template <class V> __device__ V vload_half(ulong offset, const half* from) {
    if constexpr (sizeof(V) == sizeof(float)) {
        return from_half(from[offset]);
    } else {
        return V::make([&](int at) { return from_half(from[offset * V::width + at]); });
    }
}
template <class V> __device__ V vloada_half(ulong offset, const half* from) {
    return vload_half<V>(0, from + offset * (sizeof(V) / sizeof(float)));
}

template <Rounding mode = usual, class T>
__device__ void vstore_half(T value, ulong offset, half* to) {
    to[offset] = to_half<mode>(value);
}
template <Rounding mode = usual, class T, int... I>
__device__ void vstore_half(Vec<T, I...> value, ulong offset, half* to) {
    ((to[offset * sizeof...(I) + I] = to_half<mode>(value.s[I])), ...);
}
template <Rounding mode = usual, class V>
__device__ void vstorea_half(V value, ulong offset, half* to) {
    if constexpr (__is_class(V)) {
        offset *= sizeof(V) / sizeof(typename V::Lane);
    }
    vstore_half<mode>(value, 0, to + offset);
}
