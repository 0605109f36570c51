// A product and a sum, which the GPU fuses at no cost.
#pragma once

template <class T> __device__ T mad(T a, T b, T c) { return ::fma(a, b, c); }
