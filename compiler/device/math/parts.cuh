// The functions that take a number apart, or give a second result.
#pragma once

#include "types/scalars.cuh"
#include "types/traits.cuh"

template <class T> __device__ T maxmag(T x, T y) {
    return ::fabs(x) > ::fabs(y) ? x : ::fabs(y) > ::fabs(x) ? y : ::fmax(x, y);
}
template <class T> __device__ T minmag(T x, T y) {
    return ::fabs(x) < ::fabs(y) ? x : ::fabs(y) < ::fabs(x) ? y : ::fmin(x, y);
}

template <class T> __device__ T fract(T x, T* whole) {
    const T below_one = sizeof(T) == 4 ? 0x1.fffffep-1 : 0x1.fffffffffffffp-1;
    *whole = ::floor(x);
    if (x != x || x == 0) {
        return x;
    }
    return ::isinf(x) ? ::copysign(T(0), x) : ::fmin(x - ::floor(x), below_one);
}

template <class T> __device__ T frexp(T x, int* exponent) {
    int own;
    const T fraction = ::frexp(x, &own);
    *exponent = ::isfinite(x) ? own : 0;
    return fraction;
}

template <class T> __device__ int ilogb(T x) { return x != x ? highest<int> : ::ilogb(x); }

template <class T> __device__ T lgamma_r(T x, int* sign_of_gamma) {
    const T whole = ::floor(x);
    if (x != x || (x <= 0 && x == whole)) {
        *sign_of_gamma = 0;
    } else {
        *sign_of_gamma = x < 0 && whole / 2 != ::floor(whole / 2) ? -1 : 1;
    }
    return ::lgamma(x);
}

__device__ inline float nan(uint code) { return as<float>(code | 0x7fc00000U); }
__device__ inline double nan(ulong code) { return as<double>(code | 0x7ff8000000000000ULL); }

// CUDA's remquo gives three bits of the quotient, and OpenCL promises seven.
template <class T> __device__ T remquo(T x, T y, int* quotient) {
    const T rest = ::remainder(x, y);
    const T divisor = ::fabs(y);
    const T reduced = ::fmod(::fabs(x), 128 * divisor);
    const T steps = reduced / divisor - (::signbit(x) ? -rest : rest) / divisor;
    const int bits = rest != rest ? 0 : int(::rint(steps)) & 127;
    *quotient = bool(::signbit(x)) != bool(::signbit(y)) ? -bits : bits;
    return rest;
}
