// The math functions, each with its exact value.
#pragma once

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

namespace test {

using Exact = long double;
inline constexpr Exact pi = std::numbers::pi_v<Exact>;

/// An expression of x, y and the integer n, its value, and the error that OpenCL allows it.
struct MathCase {
    std::string expression;
    Exact (*reference)(Exact x, Exact y, int n);
    Exact ulps;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define REFERENCE(value)                                                                           \
    []([[maybe_unused]] Exact x, [[maybe_unused]] Exact y, [[maybe_unused]] int n) -> Exact {      \
        return value;                                                                              \
    }
#define AS_IN_C(call, ulps) {#call, REFERENCE(std::call), ulps}

inline Exact sin_pi(Exact x) {
    const Exact rest = std::remainder(x, 2.0L);
    return std::sin(pi * (std::abs(rest) > 0.5L ? std::copysign(1.0L, rest) - rest : rest));
}
inline Exact cos_pi(Exact x) { return sin_pi(0.5L - std::abs(std::remainder(x, 2.0L))); }

inline const std::vector<MathCase> math_cases{
    AS_IN_C(acos(x), 4),
    AS_IN_C(acosh(x), 4),
    AS_IN_C(asin(x), 4),
    AS_IN_C(asinh(x), 4),
    AS_IN_C(atan(x), 5),
    AS_IN_C(atan2(x, y), 6),
    AS_IN_C(atanh(x), 5),
    AS_IN_C(cbrt(x), 2),
    AS_IN_C(ceil(x), 0),
    AS_IN_C(copysign(x, y), 0),
    AS_IN_C(cos(x), 4),
    AS_IN_C(cosh(x), 4),
    AS_IN_C(erf(x), 16),
    AS_IN_C(erfc(x), 16),
    AS_IN_C(exp(x), 3),
    AS_IN_C(exp2(x), 3),
    AS_IN_C(expm1(x), 3),
    AS_IN_C(fdim(x, y), 0.501L),
    AS_IN_C(floor(x), 0),
    AS_IN_C(fmod(x, y), 0),
    AS_IN_C(hypot(x, y), 4),
    AS_IN_C(log(x), 3),
    AS_IN_C(log2(x), 3),
    AS_IN_C(log10(x), 3),
    AS_IN_C(log1p(x), 2),
    AS_IN_C(logb(x), 0),
    AS_IN_C(pow(x, y), 16),
    AS_IN_C(remainder(x, y), 0),
    AS_IN_C(rint(x), 0),
    AS_IN_C(round(x), 0),
    AS_IN_C(sin(x), 4),
    AS_IN_C(sinh(x), 4),
    AS_IN_C(sqrt(x), 3),
    AS_IN_C(tan(x), 5),
    AS_IN_C(tanh(x), 5),
    AS_IN_C(tgamma(x), 16),
    AS_IN_C(trunc(x), 0),
    AS_IN_C(ldexp(x, n), 0.5L),
    {"acospi(x)", REFERENCE(std::acos(x) / pi), 5},
    {"asinpi(x)", REFERENCE(std::asin(x) / pi), 5},
    {"atanpi(x)", REFERENCE(std::atan(x) / pi), 5},
    {"atan2pi(x, y)", REFERENCE(std::atan2(x, y) / pi), 6},
    {"sinpi(x)", REFERENCE(sin_pi(x)), 4},
    {"cospi(x)", REFERENCE(cos_pi(x)), 4},
    {"tanpi(x)", REFERENCE(sin_pi(x) / cos_pi(x)), 6},
    {"exp10(x)", REFERENCE(std::pow(10.0L, x)), 3},
    {"rsqrt(x)", REFERENCE(1 / std::sqrt(x)), 2},
    {"pown(x, n)", REFERENCE(std::pow(x, n)), 16},
    {"powr(x, y)", REFERENCE(x < 0 ? NAN : std::pow(x, y)), 16},
    {"rootn(x, n)",
     REFERENCE(n == 0 || (x < 0 && n % 2 == 0) ? NAN
                                               : std::copysign(std::pow(std::abs(x), 1.0L / n), x)),
     16},
    {"maxmag(x, y)", REFERENCE(std::abs(x) > std::abs(y) ? x : y), 0},
    {"(remquo(x, y, &n), n)",
     REFERENCE(std::fmod(std::rint((std::fmod(x, 128 * y) - std::remainder(x, y)) / y), 128)), 0}};

} // namespace test
