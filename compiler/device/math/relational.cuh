// The relational functions, which compare and classify floating-point numbers.
#pragma once

template <class T> __device__ int isequal(T x, T y) { return x == y; }
template <class T> __device__ int isnotequal(T x, T y) { return x != y; }
template <class T> __device__ int isgreater(T x, T y) { return x > y; }
template <class T> __device__ int isgreaterequal(T x, T y) { return x >= y; }
template <class T> __device__ int isless(T x, T y) { return x < y; }
template <class T> __device__ int islessequal(T x, T y) { return x <= y; }
template <class T> __device__ int islessgreater(T x, T y) { return x < y || x > y; }

template <class T> __device__ int isordered(T x, T y) { return x == x && y == y; }
template <class T> __device__ int isunordered(T x, T y) { return x != x || y != y; }
template <class T> __device__ int isfinite(T x) { return bool(::isfinite(x)); }
template <class T> __device__ int isinf(T x) { return bool(::isinf(x)); }
template <class T> __device__ int isnan(T x) { return x != x; }
template <class T> __device__ int isnormal(T x) {
    return isfinite(x) && ::fabs(x) >= T(sizeof(T) == 4 ? 0x1p-126 : 0x1p-1022);
}
template <class T> __device__ int signbit(T x) { return bool(::signbit(x)); }
