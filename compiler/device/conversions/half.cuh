// Halves, which are only stored, and computed with as floats.
#pragma once

#include "conversions/rounding.cuh"
#include "types/scalars.cuh"
#include "vectors/vector.cuh"

struct half {
    ushort bits;
};

__device__ inline float from_half(half stored) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(stored.bits));
    return value;
}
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

#define KILN_TO_HALF(T, type, constraint)                                                          \
    template <Rounding mode> __device__ half to_half(T x) {                                        \
        half result;                                                                               \
        if constexpr (mode == rtz) {                                                               \
            asm("cvt.rz.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else if constexpr (mode == rtp) {                                                        \
            asm("cvt.rp.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else if constexpr (mode == rtn) {                                                        \
            asm("cvt.rm.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else {                                                                                   \
            asm("cvt.rn.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        }                                                                                          \
        return result;                                                                             \
    }
KILN_TO_HALF(float, "f32", "f")
KILN_TO_HALF(double, "f64", "d")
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
