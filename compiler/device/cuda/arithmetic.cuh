// The arithmetic that each target does in its own way.
#pragma once

// The GPU fuses a product and a sum at no cost.
template <class T> __device__ T multiply_add(T a, T b, T c) { return ::fma(a, b, c); }

__device__ inline float approximate_sqrt(float x) {
    float root;
    asm("sqrt.approx.f32 %0, %1;" : "=f"(root) : "f"(x));
    return root;
}

// The right side of a division. The GPU takes any.
template <class T> __device__ constexpr T divisor(T value) { return value; }
