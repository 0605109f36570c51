// Clang's functions on the bits of an integer. The table has converted each argument to its type.
#pragma once

#include "integers/bits.cuh"

template <class T> __device__ T reverse_bits(T x) { return __brevll(x) >> (64 - sizeof(T) * 8); }
template <class T> __device__ T reverse_bytes(T x) {
    T result = 0;
    for (int shift = 0; shift < sizeof(T) * 8; shift += 8) {
        result = result << 8 | (x >> shift & 0xff);
    }
    return result;
}

#define KILN_COUNTS(suffix)                                                                        \
    template <class T> __device__ int builtin_clz##suffix(T x) { return clz(x); }                  \
    template <class T> __device__ int builtin_ctz##suffix(T x) { return ctz(x); }                  \
    template <class T> __device__ int builtin_popcount##suffix(T x) { return popcount(x); }        \
    template <class T> __device__ int builtin_parity##suffix(T x) { return popcount(x) & 1; }      \
    template <class T> __device__ int builtin_ffs##suffix(T x) { return x == 0 ? 0 : ctz(x) + 1; } \
    template <class T> __device__ T builtin_##suffix##abs(T x) {                                   \
        return x < 0 ? 0 - Bits<T>(x) : x;                                                         \
    }
#define KILN_TURNS(size)                                                                           \
    template <class T> __device__ T builtin_bitreverse##size(T x) { return reverse_bits(x); }      \
    template <class T> __device__ T builtin_bswap##size(T x) { return reverse_bytes(x); }          \
    template <class T> __device__ T builtin_rotateleft##size(T x, T count) {                       \
        return rotate(x, count);                                                                   \
    }                                                                                              \
    template <class T> __device__ T builtin_rotateright##size(T x, T count) {                      \
        return rotate(x, T(-count));                                                               \
    }
KILN_COUNTS()
KILN_COUNTS(s)
KILN_COUNTS(l)
KILN_COUNTS(ll)
KILN_TURNS(8)
KILN_TURNS(16)
KILN_TURNS(32)
KILN_TURNS(64)
