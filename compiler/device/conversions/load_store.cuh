// Loading and storing vectors at the address of a scalar.
#pragma once

#include "types/scalars.cuh"
#include "vectors/vector.cuh"

template <class V, class T> __device__ V vload(ulong offset, const T* from) {
    return V::make([&](int at) { return from[offset * V::width + at]; });
}

template <class T, int... I> __device__ void vstore(Vec<T, I...> value, ulong offset, T* to) {
    ((to[offset * sizeof...(I) + I] = value.s[I]), ...);
}
