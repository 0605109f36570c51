// Powers and roots.
#pragma once

#include "types/traits.cuh"

template <class T> __device__ T not_a_number() { return T(as<float>(0x7fffffff)); }

__device__ inline double pow(double x, double y) { return ::pow(x, y); }
// With fast math, CUDA's powf is exp2(y * log2(x)), which is NaN for a negative x, and for 0 to the
// power of 0. So it is given only the magnitude.
__device__ inline float pow(float x, float y) {
    const float magnitude = y == 0 || ::fabsf(x) == 1 ? 1 : ::powf(::fabsf(x), y);
    if (y != ::truncf(y)) {
        return x < 0 && ::isfinite(x) ? not_a_number<float>() : magnitude;
    }
    const bool is_odd = y / 2 != ::truncf(y / 2);
    return is_odd ? ::copysignf(magnitude, x) : magnitude;
}

__device__ inline double pown(double x, int n) { return ::pow(x, double(n)); }
__device__ inline float pown(float x, int n) {
    // A float holds these exponents exactly.
    return n >= -(1 << 24) && n <= (1 << 24) ? pow(x, float(n)) : float(pown(double(x), n));
}

template <class T> __device__ T powr(T x, T y) {
    const bool undefined =
        x < 0 || x != x || y != y || ((x == 0 || ::isinf(x)) && y == 0) || (x == 1 && ::isinf(y));
    return undefined ? not_a_number<T>() : ::pow(::fabs(x), y);
}

template <class T> __device__ T rootn(T x, int n) {
    const bool is_odd = (n & 1) != 0;
    if (n == 0 || (x < 0 && !is_odd)) {
        return not_a_number<T>();
    }
    const double size = ::fabs(double(x));
    const double exponent = 1.0 / n;
    double root = ::pow(size, exponent);
    if (sizeof(T) == 8 && root != 0 && ::isfinite(root)) {
        // Makes up for what rounding the exponent lost.
        root += root * (::fma(-exponent, double(n), 1.0) / n * ::log(size));
    }
    return is_odd ? ::copysign(T(root), x) : T(root);
}
