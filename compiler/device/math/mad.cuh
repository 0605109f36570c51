// A product and a sum, fused where that costs nothing.
#pragma once

#include "target/arithmetic.cuh"

template <class T> __device__ T mad(T a, T b, T c) { return multiply_add(a, b, c); }
