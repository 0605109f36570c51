// Loading halves as floats, and storing floats as halves.
#pragma once

#include "conversions/rounding.cuh"
#include "halves/half.cuh"
#include "types/scalars.cuh"
#include "vectors/vector.cuh"

template <class V> __device__ V vload_half(ulong offset, const half* from) {
    if constexpr (sizeof(V) == sizeof(float)) {
        return float(from[offset]);
    } else {
        return V::make([&](int at) { return float(from[offset * V::width + at]); });
    }
}
template <class V> __device__ V vloada_half(ulong offset, const half* from) {
    return vload_half<V>(0, from + offset * (sizeof(V) / sizeof(float)));
}

template <Rounding mode = usual, class T>
__device__ void vstore_half(T value, ulong offset, half* to) {
    to[offset].bits = to_half<mode>(value);
}
template <Rounding mode = usual, class T, int... I>
__device__ void vstore_half(Vec<T, I...> value, ulong offset, half* to) {
    ((to[offset * sizeof...(I) + I].bits = to_half<mode>(value.s[I])), ...);
}
template <Rounding mode = usual, class V>
__device__ void vstorea_half(V value, ulong offset, half* to) {
    if constexpr (__is_class(V)) {
        offset *= sizeof(V) / sizeof(typename V::Lane);
    }
    vstore_half<mode>(value, 0, to + offset);
}
