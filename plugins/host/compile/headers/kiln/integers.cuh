// CUDA's functions of integers.
#pragma once

#include "kiln/runtime.cuh"

#define KILN_MIN_MAX(Result, Left, Right)                                                          \
    inline Result min(Left a, Right b) { return (Result)b < (Result)a ? (Result)b : (Result)a; }   \
    inline Result max(Left a, Right b) { return (Result)a < (Result)b ? (Result)b : (Result)a; }
#define KILN_MIN_MAX_OF(T)                                                                         \
    KILN_MIN_MAX(T, T, T)                                                                          \
    KILN_MIN_MAX(unsigned T, unsigned T, unsigned T)                                               \
    KILN_MIN_MAX(unsigned T, T, unsigned T)                                                        \
    KILN_MIN_MAX(unsigned T, unsigned T, T)
KILN_MIN_MAX_OF(int)
KILN_MIN_MAX_OF(long)
KILN_MIN_MAX_OF(long long)

inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }

inline int __mulhi(int x, int y) { return (long long)x * y >> 32; }
inline unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long long)x * y >> 32; }
inline long long __mul64hi(long long x, long long y) { return __int128(x) * y >> 64; }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
    return (unsigned __int128)x * y >> 64;
}

inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }

inline unsigned long long __brevll(unsigned long long x) {
    x = __builtin_bswap64(x);
    x = (x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    return (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }

#ifdef __CUDACC__
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

inline int __mul24(int x, int y) {
    return unsigned(int(unsigned(x) << 8) >> 8) * unsigned(int(unsigned(y) << 8) >> 8);
}
inline unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }

inline int __hadd(int x, int y) { return ((long long)x + y) >> 1; }
inline int __rhadd(int x, int y) { return ((long long)x + y + 1) >> 1; }
inline unsigned __uhadd(unsigned x, unsigned y) { return ((long long)x + y) >> 1; }
inline unsigned __urhadd(unsigned x, unsigned y) { return ((long long)x + y + 1) >> 1; }
inline unsigned __usad(unsigned x, unsigned y, unsigned z) { return max(x, y) - min(x, y) + z; }
inline unsigned __sad(int x, int y, unsigned z) { return unsigned(max(x, y)) - min(x, y) + z; }

namespace kiln_host {
inline unsigned long long joined(unsigned low, unsigned high) {
    return (unsigned long long)high << 32 | low;
}

// The sum of the products of the four bytes, which are each of the type Byte.
template <class Byte> inline unsigned dot_of_bytes(unsigned a, unsigned b, unsigned sum) {
    for (int shift = 0; shift < 32; shift += 8) {
        sum += Byte(a >> shift) * Byte(b >> shift);
    }
    return sum;
}
} // namespace kiln_host

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
    return kiln_host::joined(low, high) << (shift & 31) >> 32;
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
    return kiln_host::joined(low, high) << min(shift, 32U) >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
    return kiln_host::joined(low, high) >> (shift & 31);
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
    return kiln_host::joined(low, high) >> min(shift, 32U);
}

inline unsigned __byte_perm(unsigned x, unsigned y, unsigned choice) {
    unsigned result = 0;
    for (int at = 0; at < 4; ++at) {
        result |= unsigned(kiln_host::joined(x, y) >> (choice >> 4 * at & 7) * 8 & 0xff) << 8 * at;
    }
    return result;
}

inline int __dp4a(int a, int b, int sum) { return kiln_host::dot_of_bytes<signed char>(a, b, sum); }
inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
    return kiln_host::dot_of_bytes<unsigned char>(a, b, sum);
}
#endif
