// Vector literals made of other vectors, and swizzles such as `v.zx`.
#pragma once

#include "vectors/vector.cuh"

template <class T> __device__ constexpr void append(T* values, int& count, T part) {
    values[count++] = part;
}
template <class T, int... I>
__device__ constexpr void append(T* values, int& count, Vec<T, I...> part) {
    ((values[count + I] = part.s[I]), ...);
    count += sizeof...(I);
}
template <class V, class... Parts> __device__ constexpr V join(Parts... parts) {
    V result{};
    int count = 0;
    (append(result.s, count, parts), ...);
    return result;
}

// Reads the lanes `J` of a vector.
template <class Result, int... J, class V> __device__ constexpr Result pick(const V& vector) {
    return {vector.s[J]...};
}

// The lanes `J` of a vector, as the target of an assignment.
template <class Value, class V, int... J> struct Lanes {
    V& vector;

    __device__ operator Value() const { return {vector.s[J]...}; }
    template <class T, int... I> __device__ Value operator=(Vec<T, I...> value) const {
        ((vector.s[J] = value.s[I]), ...);
        return value;
    }
};
template <class Value, int... J, class V> __device__ Lanes<Value, V, J...> lanes(V&& vector) {
    return {vector};
}
