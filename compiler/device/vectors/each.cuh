// Extends built-ins from scalars to vectors. KILN_EACH(cl, sin) defines each::sin, which calls
// cl::sin on each lane.
#pragma once

#include "vectors/vector.cuh"

// One lane of an argument.
template <class T, int... I> __device__ T lane_of(const Vec<T, I...>& vector, int at) {
    return vector.s[at];
}

// The vector behind an output pointer, as in sincos. Its lanes are collected here, and stored
// together at the end of the call.
template <class V> struct Pending {
    V* place;
    V value;
    __device__ ~Pending() { *place = value; }
};
template <class V> __device__ V hold(V value) { return value; }
template <class V> __device__ Pending<V> hold(V* place) { return {place}; }
template <class V> __device__ auto lane_of(Pending<V>& result, int at) {
    return &result.value.s[at];
}

#define KILN_EACH(space, name)                                                                     \
    namespace each {                                                                               \
    template <class T, int... I, class... Rest>                                                    \
    __device__ __forceinline__ auto name##_of_held(Vec<T, I...> x, Rest&&... rest) {               \
        const auto at = [&](int i) { return space::name(x.s[i], lane_of(rest, i)...); };           \
        return Vec<decltype(at(0)), I...>{at(I)...};                                               \
    }                                                                                              \
    template <class V, class... Rest> __device__ __forceinline__ auto name(V x, Rest... rest) {    \
        return name##_of_held(x, hold(rest)...);                                                   \
    }                                                                                              \
    }

// Turns each lane's 1 into -1, which is how a vector spells true.
template <class Result, int... I> __device__ Result to_mask(Vec<int, I...> truth) {
    return {typename Result::Lane(-truth.s[I])...};
}
