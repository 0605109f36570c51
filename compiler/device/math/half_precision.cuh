// The functions that need only be as accurate as a half.
#pragma once

#include "math/native.cuh"
#include "math/powers.cuh"

// These must hold over a range where the hardware's approximations don't.
__device__ inline float half_cos(float x) { return ::cosf(x); }
__device__ inline float half_sin(float x) { return ::sinf(x); }
__device__ inline float half_tan(float x) { return ::tanf(x); }
__device__ inline float half_powr(float x, float y) { return powr(x, y); }

__device__ inline float half_exp(float x) { return __expf(x); }
__device__ inline float half_exp2(float x) { return ::exp2f(x); }
__device__ inline float half_exp10(float x) { return __exp10f(x); }
__device__ inline float half_log(float x) { return ::logf(x); }
__device__ inline float half_log2(float x) { return ::log2f(x); }
__device__ inline float half_log10(float x) { return ::log10f(x); }

__device__ inline float half_divide(float x, float y) { return __fdividef(x, y); }
__device__ inline float half_recip(float x) { return __fdividef(1, x); }
__device__ inline float half_rsqrt(float x) { return ::rsqrtf(x); }
__device__ inline float half_sqrt(float x) { return native_sqrt(x); }
