// Dot products of four bytes.
#pragma once

#include "integers/arithmetic.cuh"
#include "vectors/vector.cuh"

template <class T> using Bytes = Vec<T, 0, 1, 2, 3>;

template <class A, class B> __device__ int sum_of_products(uint a, uint b) {
#if __CUDA_ARCH__ >= 610
    if constexpr (is_signed<A> && is_signed<B>) {
        return __dp4a(int(a), int(b), 0);
    } else if constexpr (!is_signed<A> && !is_signed<B>) {
        return __dp4a(a, b, 0U);
    } else {
        int sum;
        asm("dp4a.s32.u32 %0, %1, %2, 0;"
            : "=r"(sum)
            : "r"(is_signed<A> ? a : b), "r"(is_signed<A> ? b : a));
        return sum;
    }
#else
    return A(a) * B(b) + A(a >> 8) * B(b >> 8) + A(a >> 16) * B(b >> 16) + A(a >> 24) * B(b >> 24);
#endif
}

#define KILN_DOT(suffix, Sum, A, B)                                                                \
    __device__ inline Sum dot_4x8packed_##suffix(uint a, uint b) {                                 \
        return sum_of_products<A, B>(a, b);                                                        \
    }                                                                                              \
    __device__ inline Sum dot_acc_sat_4x8packed_##suffix(uint a, uint b, Sum sum) {                \
        return add_sat(sum, dot_4x8packed_##suffix(a, b));                                         \
    }                                                                                              \
    __device__ inline Sum dot(Bytes<A> a, Bytes<B> b) {                                            \
        return dot_4x8packed_##suffix(as<uint>(a), as<uint>(b));                                   \
    }                                                                                              \
    __device__ inline Sum dot_acc_sat(Bytes<A> a, Bytes<B> b, Sum sum) {                           \
        return add_sat(sum, dot(a, b));                                                            \
    }
KILN_DOT(uu_uint, uint, uchar, uchar)
KILN_DOT(ss_int, int, signed char, signed char)
KILN_DOT(us_int, int, uchar, signed char)
KILN_DOT(su_int, int, signed char, uchar)
