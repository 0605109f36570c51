// The hardware's approximations.
#pragma once

#include "target/arithmetic.cuh"

__device__ inline float native_cos(float x) { return __cosf(x); }
__device__ inline float native_sin(float x) { return __sinf(x); }
__device__ inline float native_tan(float x) { return __tanf(x); }

__device__ inline float native_exp(float x) { return __expf(x); }
__device__ inline float native_exp2(float x) { return ::exp2f(x); }
__device__ inline float native_exp10(float x) { return __exp10f(x); }
__device__ inline float native_powr(float x, float y) { return __powf(x, y); }

__device__ inline float native_log(float x) { return __logf(x); }
__device__ inline float native_log2(float x) { return __log2f(x); }
__device__ inline float native_log10(float x) { return __log10f(x); }

__device__ inline float native_divide(float x, float y) { return __fdividef(x, y); }
__device__ inline float native_recip(float x) { return __fdividef(1, x); }
__device__ inline float native_rsqrt(float x) { return ::rsqrtf(x); }
__device__ inline float native_sqrt(float x) { return approximate_sqrt(x); }
