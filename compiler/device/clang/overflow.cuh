// Clang's arithmetic that says whether the exact result fits the type that it is stored in.
#pragma once

#include "types/traits.cuh"

// An integer of any type, as a sign and a size.
struct Exact {
    bool is_negative;
    ulong size;

    template <class T> __device__ static Exact of(T x) {
        return {x < 0, x < 0 ? 0 - ulong(x) : ulong(x)};
    }

    // Stores the low bits, and returns whether others were lost.
    template <class T> __device__ bool store(T* place, bool has_carry) const {
        *place = T(is_negative ? 0 - size : size);
        return has_carry || size > (is_negative ? 0 - ulong(lowest<T>) : ulong(highest<T>));
    }
};

template <class T> __device__ bool add_exactly(Exact a, Exact b, T* sum) {
    if (a.is_negative == b.is_negative) {
        return Exact{a.is_negative, a.size + b.size}.store(sum, a.size + b.size < a.size);
    }
    return a.size >= b.size ? Exact{a.is_negative, a.size - b.size}.store(sum, false)
                            : Exact{b.is_negative, b.size - a.size}.store(sum, false);
}

template <class A, class B, class T> __device__ bool builtin_add_overflow(A a, B b, T* sum) {
    return add_exactly(Exact::of(a), Exact::of(b), sum);
}
template <class A, class B, class T> __device__ bool builtin_sub_overflow(A a, B b, T* difference) {
    return add_exactly(Exact::of(a), {!(b < 0), Exact::of(b).size}, difference);
}
template <class A, class B, class T> __device__ bool builtin_mul_overflow(A a, B b, T* product) {
    const ulong left = Exact::of(a).size, right = Exact::of(b).size;
    return Exact{(a < 0) != (b < 0), left * right}.store(product, __umul64hi(left, right) != 0);
}
