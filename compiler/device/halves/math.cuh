// The math functions of halves. KILN_THROUGH_FLOAT(sin) defines halves::sin, which computes in
// floats and rounds the result. The functions for which that would be wrong or slow come first.
#pragma once

#include "halves/half.cuh"
#include "vectors/each.cuh"

namespace halves {

__device__ inline half fabs(half x) { return half::of_bits(x.bits & 0x7fff); }
__device__ inline half copysign(half x, half y) {
    return half::of_bits((x.bits & 0x7fff) | (y.bits & 0x8000));
}
__device__ inline half nan(ushort code) { return half::of_bits(code | 0x7e00); }
__device__ inline int signbit(half x) { return x.bits >> 15; }
__device__ inline int isnormal(half x) { return fabs(x).bits >= 0x400 && fabs(x).bits < 0x7c00; }

__device__ inline half nextafter(half x, half y) {
    if (x != x || y != y || x == y) {
        return x != x ? x : y;
    }
    if (fabs(x).bits == 0) {
        return copysign(half::of_bits(1), y);
    }
    return half::of_bits(x.bits + ((x < y) == bool(signbit(x)) ? -1 : 1));
}

__device__ inline half fract(half x, half* whole) {
    const float value = float(x);
    *whole = half(::floorf(value));
    if (value != value || value == 0) {
        return x;
    }
    return ::isinf(value) ? copysign(half{}, x)
                          : half(::fminf(value - ::floorf(value), 0x1.ffcp-1f));
}

#define KILN_FUSED(name)                                                                           \
    __device__ inline half name(half a, half b, half c) {                                          \
        return half::of_bits(fuse_halves(a.bits, b.bits, c.bits));                                 \
    }                                                                                              \
    namespace each {                                                                               \
    template <int... I>                                                                            \
        requires has_half_pairs                                                                    \
    __device__ Vec<half, I...> name(Vec<half, I...> a, Vec<half, I...> b, Vec<half, I...> c) {     \
        return in_pairs([](uint x, uint y, uint z) { return fuse_halves(x, y, z); }, a, b, c);     \
    }                                                                                              \
    }
KILN_FUSED(fma)
KILN_FUSED(mad)

// An argument, as the function of floats takes it.
template <class T> struct Widened {
    T value;
    __device__ T get() { return value; }
};
template <> struct Widened<half> {
    half value;
    __device__ float get() { return float(value); }
};
template <int... I> struct Widened<Vec<half, I...>> {
    Vec<half, I...> value;
    __device__ Vec<float, I...> get() { return {float(value.s[I])...}; }
};
template <> struct Widened<half*> {
    half* place;
    float result = 0;
    __device__ float* get() { return &result; }
    __device__ ~Widened() { *place = half(result); }
};

__device__ inline int narrowed(int x) { return x; }
__device__ inline half narrowed(float x) { return half(x); }
template <int... I> __device__ Vec<half, I...> narrowed(Vec<float, I...> x) {
    return {half(x.s[I])...};
}

} // namespace halves

#define KILN_THROUGH_FLOAT(name)                                                                   \
    namespace halves {                                                                             \
    template <class... All> __device__ auto name(All... given) {                                   \
        return narrowed(cl::name(Widened<All>{given}.get()...));                                   \
    }                                                                                              \
    }
