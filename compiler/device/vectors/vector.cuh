// Vectors and their operators.
#pragma once

#include "target/arithmetic.cuh"
#include "types/traits.cuh"

// The next power of two.
template <int lanes> constexpr int room_for = 2 * room_for<(lanes + 1) / 2>;
template <> inline constexpr int room_for<1> = 1;

// `I` lists the lanes' indices, so that `f(v.s[I])...` does something to each. A float4 is
// Vec<float, 0, 1, 2, 3>.
template <class T, int... I> struct alignas(sizeof(T) * room_for<sizeof...(I)>) Vec {
    using Lane = T;
    enum : int { width = sizeof...(I) };
    T s[room_for<width>];

    __device__ static constexpr Vec splat(T value) { return {((void)I, value)...}; }
    template <class F> __device__ static constexpr Vec make(F lane_at) {
        return {T(lane_at(I))...};
    }
};

#define KILN_ARITHMETIC(op, expression)                                                            \
    template <class T, int... I>                                                                   \
    __device__ constexpr Vec<T, I...> operator op(Vec<T, I...> a, Vec<T, I...> b) {                \
        return {T(expression)...};                                                                 \
    }                                                                                              \
    template <class Place, class T, int... I>                                                      \
    __device__ Vec<T, I...> operator op##=(Place && place, Vec<T, I...> b) {                       \
        const Vec<T, I...> a = place;                                                              \
        return place = a op b;                                                                     \
    }
#define KILN_TEST(op)                                                                              \
    template <class T, int... I>                                                                   \
    __device__ constexpr Vec<Mask<T>, I...> operator op(Vec<T, I...> a, Vec<T, I...> b) {          \
        return {Mask<T>((a.s[I] op b.s[I]) ? -1 : 0)...};                                          \
    }
#define KILN_PREFIX(op)                                                                            \
    template <class T, int... I> __device__ constexpr Vec<T, I...> operator op(Vec<T, I...> a) {   \
        return {T(op a.s[I])...};                                                                  \
    }
// clang-format off
KILN_ARITHMETIC(+, a.s[I] + b.s[I])
KILN_ARITHMETIC(-, a.s[I] - b.s[I])
KILN_ARITHMETIC(*, a.s[I] * b.s[I])
KILN_ARITHMETIC(/, a.s[I] / divisor(b.s[I]))
KILN_ARITHMETIC(%, a.s[I] % divisor(b.s[I]))
KILN_ARITHMETIC(&, a.s[I] & b.s[I])
KILN_ARITHMETIC(|, a.s[I] | b.s[I])
KILN_ARITHMETIC(^, a.s[I] ^ b.s[I])
KILN_ARITHMETIC(<<, Bits<T>(a.s[I]) << (b.s[I] & (sizeof(T) * 8 - 1)))
KILN_ARITHMETIC(>>, a.s[I] >> (b.s[I] & (sizeof(T) * 8 - 1)))
KILN_TEST(==) KILN_TEST(!=) KILN_TEST(<) KILN_TEST(>) KILN_TEST(<=) KILN_TEST(>=)
KILN_TEST(&&) KILN_TEST(||)
KILN_PREFIX(+) KILN_PREFIX(-) KILN_PREFIX(~)
    // clang-format on
    template <class T, int... I>
    __device__ constexpr auto operator!(Vec<T, I...> a) {
    return a == Vec<T, I...>{};
}
