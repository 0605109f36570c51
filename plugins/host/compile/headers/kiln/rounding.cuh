// CUDA's conversions and operations that name their rounding, such as __double2float_rz.
#pragma once

#include "kiln/math.cuh"

namespace kiln_host {

extern "C" int fesetround(int) noexcept;

// Has `work` compute in another rounding mode. Only what is volatile is sure to stay between the
// two calls, and it can't be fused with the code around it either.
template <int mode, class Result, class Work, class... Values>
inline Result rounded(const Work& work, Values... values) {
    const auto pinned = [](auto value) {
        volatile auto copy = value;
        return copy;
    };
    if (mode != 0) {
        fesetround(mode);
    }
    const Result result = pinned(work(pinned(values)...));
    if (mode != 0) {
        fesetround(0);
    }
    return result;
}

} // namespace kiln_host

// Calls `define` with each suffix, its mode as x86 numbers it, and the function that rounds to a
// whole number in that way.
#define KILN_EACH_ROUNDING(define, ...)                                                            \
    define(_rn, 0, rint, __VA_ARGS__) define(_rd, 0x400, floor, __VA_ARGS__)                       \
        define(_ru, 0x800, ceil, __VA_ARGS__) define(_rz, 0xc00, trunc, __VA_ARGS__)

// A long double holds every number exactly, so only the last step rounds.
#define KILN_TO_REAL(suffix, mode, whole, name, To, From)                                          \
    template <int = 0> inline To name##suffix(From x) {                                            \
        return kiln_host::rounded<mode, To>([](long double wide) { return To(wide); },             \
                                            (long double)x);                                       \
    }
KILN_EACH_ROUNDING(KILN_TO_REAL, __double2float, float, double)
KILN_EACH_ROUNDING(KILN_TO_REAL, __ll2float, float, long long)
KILN_EACH_ROUNDING(KILN_TO_REAL, __ull2float, float, unsigned long long)
KILN_EACH_ROUNDING(KILN_TO_REAL, __ll2double, double, long long)
KILN_EACH_ROUNDING(KILN_TO_REAL, __ull2double, double, unsigned long long)

#ifdef __CUDACC__
KILN_EACH_ROUNDING(KILN_TO_REAL, __int2float, float, int)
KILN_EACH_ROUNDING(KILN_TO_REAL, __uint2float, float, unsigned)
inline double __int2double_rn(int x) { return x; }
inline double __uint2double_rn(unsigned x) { return x; }

namespace kiln_host {
// A whole number, limited to the range of To. The GPU makes 0 of a NaN only if both types have at
// most 32 bits, and else the number whose highest bit alone is set.
template <class To, class From> inline To saturated(From x) {
    constexpr bool is_signed = To(-1) < To(0);
    constexpr To top_bit = To(1ULL << (sizeof(To) * 8 - 1));
    constexpr To lowest = is_signed ? top_bit : To(0);
    constexpr To highest = To(~lowest);
    if (x != x) {
        return sizeof(To) <= 4 && sizeof(From) <= 4 ? To(0) : top_bit;
    }
    return x <= From(lowest) ? lowest : x >= From(highest) ? highest : To(x);
}
} // namespace kiln_host

#define KILN_TO_INTEGER(suffix, mode, whole, name, To, From)                                       \
    template <int = 0> inline To name##suffix(From x) {                                            \
        return kiln_host::saturated<To>(::whole(x));                                               \
    }
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __float2int, int, float)
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __float2uint, unsigned, float)
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __float2ll, long long, float)
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __float2ull, unsigned long long, float)
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __double2int, int, double)
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __double2uint, unsigned, double)
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __double2ll, long long, double)
KILN_EACH_ROUNDING(KILN_TO_INTEGER, __double2ull, unsigned long long, double)

// `values` are those of x, y and z that the operation has.
#define KILN_ROUNDED(name, mode, T, parameters, expression, ...)                                   \
    template <int = 0> inline T name parameters {                                                  \
        return kiln_host::rounded<mode, T>([] parameters { return expression; }, __VA_ARGS__);     \
    }
#define KILN_OPERATIONS(suffix, mode, whole, prefix, fused, T)                                     \
    KILN_ROUNDED(prefix##add##suffix, mode, T, (T x, T y), x + y, x, y)                            \
    KILN_ROUNDED(prefix##sub##suffix, mode, T, (T x, T y), x - y, x, y)                            \
    KILN_ROUNDED(prefix##mul##suffix, mode, T, (T x, T y), x* y, x, y)                             \
    KILN_ROUNDED(prefix##div##suffix, mode, T, (T x, T y), x / y, x, y)                            \
    KILN_ROUNDED(prefix##rcp##suffix, mode, T, (T x), 1 / x, x)                                    \
    KILN_ROUNDED(prefix##sqrt##suffix, mode, T, (T x), ::sqrt(x), x)                               \
    KILN_ROUNDED(fused##suffix, mode, T, (T x, T y, T z), ::fma(x, y, z), x, y, z)
KILN_EACH_ROUNDING(KILN_OPERATIONS, __f, __fmaf, float)
KILN_EACH_ROUNDING(KILN_OPERATIONS, __d, __fma, double)
inline float __frsqrt_rn(float x) { return float(1 / __builtin_sqrt(x)); }

#define KILN_SAME_BITS(name, To, From)                                                             \
    inline To name(From x) { return kiln_host::bit_cast<To>(x); }
KILN_SAME_BITS(__float_as_int, int, float)
KILN_SAME_BITS(__float_as_uint, unsigned, float)
KILN_SAME_BITS(__int_as_float, float, int)
KILN_SAME_BITS(__uint_as_float, float, unsigned)
KILN_SAME_BITS(__double_as_longlong, long long, double)
KILN_SAME_BITS(__longlong_as_double, double, long long)
inline int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return int(__double_as_longlong(x)); }
inline double __hiloint2double(int high, int low) {
    return __longlong_as_double((unsigned long long)high << 32 | unsigned(low));
}
#endif
