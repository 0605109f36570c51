// The math functions of CUDA C++ that OpenCL C has no use for.
#pragma once

#include "kiln/math.cuh"

namespace kiln_host {

extern "C" {
double jn(int, double) noexcept;
double yn(int, double) noexcept;
}

constexpr double root_of_pi = 1.772453850905516;
constexpr double root_of_2 = 1.4142135623730951;

// exp(x^2) * erfc(x). A long double has the range for both, up to where the series takes over.
inline double erfcx(double x) {
    if (x < 100) {
        return double(__builtin_expl((long double)x * x) * __builtin_erfcl(x));
    }
    const double z = 0.5 / x / x;
    return (1 - z * (1 - 3 * z * (1 - 5 * z * (1 - 7 * z)))) / x / root_of_pi;
}

// Both solve by Newton's method: this one for erf(x) = y, with a y of at most a half.
inline double small_erfinv(double y) {
    long double x = y * root_of_pi / 2;
    for (int step = 0; step < 5 && y != 0; ++step) {
        x -= (__builtin_erfl(x) - y) * __builtin_expl(x * x) * root_of_pi / 2;
    }
    return double(x);
}
// And this one for log(erfc(x)) = log(y), which is nearly a parabola.
inline double erfcinv(double y) {
    if (!(y > 0 && y < 2)) {
        return y == 0 ? __builtin_inf() : y == 2 ? -__builtin_inf() : __builtin_nan("");
    }
    if (y > 0.5) {
        return y < 1.5 ? small_erfinv(1 - y) : -erfcinv(2 - y);
    }
    long double x = __builtin_sqrt(-__builtin_log(y));
    for (int step = 0; step < 6; ++step) {
        x += __builtin_logl(__builtin_erfcl(x) / y) * erfcx(double(x)) * root_of_pi / 2;
    }
    return double(x);
}
inline double erfinv(double y) {
    return __builtin_fabs(y) <= 0.5 ? small_erfinv(y)
                                    : __builtin_copysign(erfcinv(1 - __builtin_fabs(y)), y);
}

// The modified Bessel function of order 0 or 1, by its series, whose terms all have one sign.
inline double bessel_i(int order, double x) {
    long double term = order == 0 ? 1 : x / 2.0L;
    long double sum = term;
    for (int k = 1; sum + term != sum && __builtin_isfinite(double(sum)); ++k) {
        term *= (long double)x * x / (4.0L * k * (k + order));
        sum += term;
    }
    return double(sum);
}

// The squares of doubles don't overflow a long double.
template <class T> inline long double length(int count, const T* values) {
    long double sum = 0;
    for (int at = 0; at < count; ++at) {
        if (__builtin_isinf(values[at])) {
            return __builtin_infl();
        }
        sum += (long double)values[at] * values[at];
    }
    return __builtin_sqrtl(sum);
}
template <class T, class... Rest> inline long double length_of(T first, Rest... rest) {
    const T values[] = {first, rest...};
    return length(1 + sizeof...(rest), values);
}

} // namespace kiln_host

#define KILN_XYZW(T) (T x, T y, T z, T w)
#define KILN_NX(T) (int n, T x)
#define KILN_VALUES(T) (int count, const T* values)
#define KILN_XY_AND_QUOTIENT(T) (T x, T y, int* quotient)
#define KILN_LONG(T) long
#define KILN_LONG_LONG(T) long long
#define KILN_BOTH(name, Result, parameters, expression)                                            \
    KILN_FORMS(name, Result, parameters, expression, expression)

KILN_GENERIC(erfcx, KILN_X, T(kiln_host::erfcx(x)))
KILN_GENERIC(erfinv, KILN_X, T(kiln_host::erfinv(x)))
KILN_GENERIC(erfcinv, KILN_X, T(kiln_host::erfcinv(x)))
KILN_GENERIC(normcdf, KILN_X, T(__builtin_erfcl(-x / __builtin_sqrtl(2)) / 2))
KILN_GENERIC(normcdfinv, KILN_X, T(-kiln_host::root_of_2* kiln_host::erfcinv(2.0 * x)))
KILN_GENERIC(cyl_bessel_i0, KILN_X, T(kiln_host::bessel_i(0, x)))
KILN_GENERIC(cyl_bessel_i1, KILN_X, T(kiln_host::bessel_i(1, x)))
KILN_GENERIC(j0, KILN_X, T(kiln_host::jn(0, x)))
KILN_GENERIC(j1, KILN_X, T(kiln_host::jn(1, x)))
KILN_GENERIC(y0, KILN_X, T(kiln_host::yn(0, x)))
KILN_GENERIC(y1, KILN_X, T(kiln_host::yn(1, x)))
KILN_BOTH(jn, KILN_REAL, KILN_NX, T(kiln_host::jn(n, x)))
KILN_BOTH(yn, KILN_REAL, KILN_NX, T(kiln_host::yn(n, x)))

KILN_GENERIC(rcbrt, KILN_X, T(1 / __builtin_cbrtl(x)))
KILN_GENERIC(rhypot, KILN_XY, T(1 / kiln_host::length_of(x, y)))
KILN_GENERIC(norm3d, KILN_XYZ, T(kiln_host::length_of(x, y, z)))
KILN_GENERIC(rnorm3d, KILN_XYZ, T(1 / kiln_host::length_of(x, y, z)))
KILN_GENERIC(norm4d, KILN_XYZW, T(kiln_host::length_of(x, y, z, w)))
KILN_GENERIC(rnorm4d, KILN_XYZW, T(1 / kiln_host::length_of(x, y, z, w)))
KILN_BOTH(norm, KILN_REAL, KILN_VALUES, T(kiln_host::length(count, values)))
KILN_BOTH(rnorm, KILN_REAL, KILN_VALUES, T(1 / kiln_host::length(count, values)))

KILN_BOTH(sincospi, KILN_VOID, KILN_X_AND_BOTH, void((*sine = ::sinpi(x), *cosine = ::cospi(x))))
KILN_BOTH(scalbn, KILN_REAL, KILN_XN, ::ldexp(x, n))
KILN_BOTH(scalbln, KILN_REAL, KILN_XN, ::ldexp(x, n))
KILN_BOTH(lrint, KILN_LONG, KILN_X, __builtin_lrint(x))
KILN_BOTH(llrint, KILN_LONG_LONG, KILN_X, __builtin_llrint(x))
KILN_BOTH(lround, KILN_LONG, KILN_X, __builtin_lround(x))
KILN_BOTH(llround, KILN_LONG_LONG, KILN_X, __builtin_llround(x))
KILN_FORMS(remquo, KILN_REAL, KILN_XY_AND_QUOTIENT, __builtin_remquof(x, y, quotient),
           __builtin_remquo(x, y, quotient))

template <int = 0> inline float pow(float x, int n) { return float(__builtin_pow(x, n)); }
template <int = 0> inline float nanf(const char*) { return __builtin_nanf(""); }
template <int = 0> inline double nan(const char*) { return __builtin_nan(""); }
inline float fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return ::fminf(::fmaxf(x, 0), 1); }

#define KILN_ABS(name, T)                                                                          \
    template <int = 0> inline T name(T x) { return x < 0 ? (T)(0ULL - x) : x; }
KILN_ABS(abs, int)
KILN_ABS(abs, long)
KILN_ABS(abs, long long)
KILN_ABS(labs, long)
KILN_ABS(llabs, long long)
template <int = 0> inline float abs(float x) { return ::fabsf(x); }
template <int = 0> inline double abs(double x) { return ::fabs(x); }
