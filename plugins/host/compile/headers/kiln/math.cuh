// The math functions under CUDA's names: sinf for a float, and sin for either type.
//
// They are templates with nothing to deduce. So a program may still include <math.h>, whose
// functions of the same names then simply win.
#pragma once

#include "kiln/elementary.cuh"

namespace kiln_host {

#ifdef _WIN32
inline double exp10(double x) { return double(__builtin_powl(10, x)); }
inline float exp10f(float x) { return float(exp10(x)); }
inline double lgamma_r(double x, int*) { return __builtin_lgamma(x); }
#else
extern "C" {
double exp10(double) noexcept;
float exp10f(float) noexcept;
// Unlike lgamma, these write to no global variable.
double lgamma_r(double, int*) noexcept;
}
#endif

template <class... T> constexpr bool are_numbers = ((!__is_class(T) && !__is_union(T)) && ...);

template <class T> inline T larger(T x, T y) {
    const T most = x > y ? x : y;
    return y != y ? x : most;
}
template <class T> inline T smaller(T x, T y) {
    const T least = x < y ? x : y;
    return y != y ? x : least;
}

// The remainder is exact, and the sine is only taken of less than a quarter turn.
inline double sinpi(double x) {
    const double rest = __builtin_remainder(x, 2);
    const double size = __builtin_fabs(rest);
    const double sine = __builtin_sin(3.141592653589793 * (size > 0.5 ? 1 - size : size));
    return __builtin_copysign(sine, sine == 0 ? x : rest);
}
inline double cospi(double x) { return sinpi(0.5 - __builtin_fabs(__builtin_remainder(x, 2))); }

inline double lgamma(double x) {
    int sign;
    return lgamma_r(x, &sign);
}

} // namespace kiln_host

// `parameters` and the two expressions may use T. Other numbers than those are taken as doubles.
#define KILN_FORMS(name, Result, parameters, of_floats, of_doubles)                                \
    template <int = 0, class T = float> inline Result(float) name##f parameters(float) {           \
        return of_floats;                                                                          \
    }                                                                                              \
    template <int = 0, class T = float> inline Result(float) name parameters(float) {              \
        return of_floats;                                                                          \
    }                                                                                              \
    template <int = 0, class T = double> inline Result(double) name parameters(double) {           \
        return of_doubles;                                                                         \
    }
#define KILN_OF_ANY_NUMBERS(name)                                                                  \
    template <class... T, kiln_host::If<kiln_host::are_numbers<T...>> = 0>                         \
    inline auto name(T... x) -> decltype(::name<0>(double(x)...)) {                                \
        return ::name<0>(double(x)...);                                                            \
    }
#define KILN_REAL(T) T
#define KILN_INT(T) int
#define KILN_X(T) (T x)
#define KILN_XY(T) (T x, T y)
#define KILN_XYZ(T) (T x, T y, T z)
#define KILN_XN(T) (T x, int n)
#define KILN_MATH(name, parameters, of_floats, of_doubles)                                         \
    KILN_FORMS(name, KILN_REAL, parameters, of_floats, of_doubles) KILN_OF_ANY_NUMBERS(name)
// For one expression that suits both types.
#define KILN_GENERIC(name, parameters, expression)                                                 \
    KILN_MATH(name, parameters, expression, expression)
#define KILN_FROM_C(name) KILN_MATH(name, KILN_X, __builtin_##name##f(x), __builtin_##name(x))
#define KILN_FROM_C2(name)                                                                         \
    KILN_MATH(name, KILN_XY, __builtin_##name##f(x, y), __builtin_##name(x, y))
#define KILN_ELEMENTARY(name) KILN_MATH(name, KILN_X, kiln_host::name(x), __builtin_##name(x))

// clang-format off
KILN_ELEMENTARY(exp) KILN_ELEMENTARY(exp2) KILN_ELEMENTARY(log) KILN_ELEMENTARY(log2)
KILN_ELEMENTARY(sin) KILN_ELEMENTARY(cos)
KILN_FROM_C(acos) KILN_FROM_C(acosh) KILN_FROM_C(asin) KILN_FROM_C(asinh) KILN_FROM_C(atan)
KILN_FROM_C(atanh) KILN_FROM_C(ceil) KILN_FROM_C(cosh) KILN_FROM_C(erf) KILN_FROM_C(erfc)
KILN_FROM_C(expm1) KILN_FROM_C(fabs) KILN_FROM_C(floor) KILN_FROM_C(log10) KILN_FROM_C(log1p)
KILN_FROM_C(logb) KILN_FROM_C(nearbyint) KILN_FROM_C(rint) KILN_FROM_C(sinh) KILN_FROM_C(sqrt)
KILN_FROM_C(tan) KILN_FROM_C(tanh) KILN_FROM_C(tgamma) KILN_FROM_C(trunc)
KILN_FROM_C2(atan2) KILN_FROM_C2(copysign) KILN_FROM_C2(fdim) KILN_FROM_C2(fmod) KILN_FROM_C2(hypot)
KILN_FROM_C2(nextafter) KILN_FROM_C2(pow) KILN_FROM_C2(remainder)
    // clang-format on
    KILN_MATH(fma, KILN_XYZ, __builtin_fmaf(x, y, z), __builtin_fma(x, y, z))
        KILN_MATH(exp10, KILN_X, kiln_host::exp10f(x), kiln_host::exp10(x))
    // glibc's cube root of a double is beyond OpenCL's bound.
    KILN_MATH(cbrt, KILN_X, __builtin_cbrtf(x), double(__builtin_cbrtl(x)))
    // The greatest number below a half, which carries no other into the next whole number.
    KILN_MATH(round, KILN_X, ::truncf(x + ::copysignf(0x1.fffffep-2f, x)),
              ::trunc(x + ::copysign(0x1.fffffffffffffp-2, x)))
        KILN_GENERIC(fmax, KILN_XY, kiln_host::larger(x, y)) KILN_GENERIC(fmin, KILN_XY,
                                                                          kiln_host::smaller(x, y))
            KILN_GENERIC(rsqrt, KILN_X, 1 / ::sqrt(x)) KILN_GENERIC(lgamma, KILN_X,
                                                                    T(kiln_host::lgamma(x)))
                KILN_GENERIC(sinpi, KILN_X, T(kiln_host::sinpi(x)))
                    KILN_GENERIC(cospi, KILN_X, T(kiln_host::cospi(x)))
                        KILN_FORMS(ldexp, KILN_REAL, KILN_XN, __builtin_ldexpf(x, n),
                                   __builtin_ldexp(x, n)) KILN_FORMS(ilogb, KILN_INT, KILN_X,
                                                                     __builtin_ilogbf(x),
                                                                     __builtin_ilogb(x))

#define KILN_VOID(T) void
#define KILN_X_AND_EXPONENT(T) (T x, int* exponent)
#define KILN_X_AND_WHOLE(T) (T x, T * whole)
#define KILN_X_AND_BOTH(T) (T x, T * sine, T * cosine)
                            KILN_FORMS(frexp, KILN_REAL, KILN_X_AND_EXPONENT,
                                       __builtin_frexpf(x, exponent), __builtin_frexp(x, exponent))
                                KILN_FORMS(modf, KILN_REAL, KILN_X_AND_WHOLE,
                                           __builtin_modff(x, whole), __builtin_modf(x, whole))
                                    KILN_FORMS(sincos, KILN_VOID, KILN_X_AND_BOTH,
                                               void((*sine = ::sin(x), *cosine = ::cos(x))),
                                               void((*sine = ::sin(x), *cosine = ::cos(x))))

#define KILN_CLASSIFY(name)                                                                        \
    template <int = 0> inline bool name(float x) { return __builtin_##name(x); }                   \
    template <int = 0> inline bool name(double x) { return __builtin_##name(x); }                  \
    KILN_OF_ANY_NUMBERS(name)
                                        KILN_CLASSIFY(isfinite) KILN_CLASSIFY(isinf)
                                            KILN_CLASSIFY(isnan) KILN_CLASSIFY(signbit)

#define KILN_REAL_MIN_MAX(Result, Left, Right)                                                     \
    inline Result min(Left a, Right b) { return kiln_host::smaller<Result>(a, b); }                \
    inline Result max(Left a, Right b) { return kiln_host::larger<Result>(a, b); }
                                                KILN_REAL_MIN_MAX(float, float, float)
                                                    KILN_REAL_MIN_MAX(double, double, double)
                                                        KILN_REAL_MIN_MAX(double, float, double)
                                                            KILN_REAL_MIN_MAX(double, double, float)

    // The GPU's approximations. <math.h> declares some of these names, as C functions that it
    // lacks.
    extern "C" {
    inline float __expf(float x) noexcept { return kiln_host::exp(x); }
    inline float __exp10f(float x) noexcept { return kiln_host::exp2(x * 3.32192809f); }
    inline float __logf(float x) noexcept { return kiln_host::log(x); }
    inline float __log2f(float x) noexcept { return kiln_host::log2(x); }
    inline float __log10f(float x) noexcept { return kiln_host::log(x) * 0.434294482f; }
    inline float __powf(float x, float y) noexcept {
        return kiln_host::exp2(y * kiln_host::log2(x));
    }
    inline float __sinf(float x) noexcept { return kiln_host::sin(x); }
    inline float __cosf(float x) noexcept { return kiln_host::cos(x); }
    inline float __tanf(float x) noexcept { return kiln_host::sin(x) / kiln_host::cos(x); }
    inline float __tanhf(float x) noexcept { return __builtin_tanhf(x); }
    inline void __sincosf(float x, float* sine, float* cosine) noexcept {
        ::sincosf(x, sine, cosine);
    }
    inline float __fdividef(float x, float y) noexcept { return x / y; }
}
