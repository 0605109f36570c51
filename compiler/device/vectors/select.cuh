// Choosing by a mask, and testing one.
#pragma once

#include "types/traits.cuh"
#include "vectors/vector.cuh"

template <class T> __device__ int any(T x) { return x < 0; }
template <class T> __device__ int all(T x) { return x < 0; }
template <class T, int... I> __device__ int any(Vec<T, I...> x) { return (x.s[I] | ...) < 0; }
template <class T, int... I> __device__ int all(Vec<T, I...> x) { return (x.s[I] & ...) < 0; }

template <class T> __device__ T bitselect(T a, T b, T c) {
    using U = Bits<T>;
    return as<T>(U((as<U>(a) & ~as<U>(c)) | (as<U>(b) & as<U>(c))));
}

template <class T, class C> __device__ constexpr T select(T a, T b, C c) { return c != 0 ? b : a; }
template <class T, class C, int... I>
__device__ constexpr Vec<T, I...> select(Vec<T, I...> a, Vec<T, I...> b, Vec<C, I...> c) {
    return {(Mask<C>(c.s[I]) < 0 ? b.s[I] : a.s[I])...};
}
