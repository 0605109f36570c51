// The type half. It converts only when asked to, so that C++ never computes in another type than
// OpenCL C does.
#pragma once

#include "conversions/rounding.cuh"
#include "target/half.cuh"
#include "types/traits.cuh"
#include "vectors/vector.cuh"

// Where a target has no instructions for them. A float has so many more digits that rounding twice
// does no harm, and for a fused operation a double has.
template <class Bits> __device__ Bits add_halves(Bits x, Bits y) {
    return to_half<rte>(from_half(x) + from_half(y));
}
template <class Bits> __device__ Bits subtract_halves(Bits x, Bits y) {
    return to_half<rte>(from_half(x) - from_half(y));
}
template <class Bits> __device__ Bits multiply_halves(Bits x, Bits y) {
    return to_half<rte>(from_half(x) * from_half(y));
}
template <class Bits> __device__ Bits fuse_halves(Bits a, Bits b, Bits c) {
    return to_half<rte>(double(from_half(a) * from_half(b)) + from_half(c));
}

struct half {
    ushort bits;

    half() = default;
    __device__ explicit half(double value) : bits(to_half<rte>(value)) {}
    // Every integer that a half can hold is exact as a float.
    template <class T> __device__ explicit half(T value) : bits(to_half<rte>(float(value))) {}
    template <class T>
        requires(!__is_class(T))
    __device__ explicit operator T() const {
        return T(from_half(bits));
    }

    __device__ static constexpr half of_bits(ushort bits) {
        half result{};
        result.bits = bits;
        return result;
    }
    template <Rounding mode, class T> __device__ static half rounded(T value) {
        return of_bits(to_half<mode>(value));
    }
};
template <> inline constexpr bool is_real<half> = true;
template <> inline constexpr bool is_signed<half> = true;

__device__ inline half operator+(half x) { return x; }
__device__ inline half operator-(half x) { return half::of_bits(x.bits ^ 0x8000); }
__device__ inline half operator/(half x, half y) { return half(float(x) / float(y)); }

// Calls `step` for each pair of lanes, as the bits of two halves.
template <class Step, int... I, class... More>
__device__ __forceinline__ Vec<half, I...> in_pairs(Step step, Vec<half, I...> x, More... more) {
    struct Pairs {
        uint s[sizeof x / 4];
    } result{};
    for (int at = 0; at < (x.width + 1) / 2; ++at) {
        result.s[at] = step(as<Pairs>(x).s[at], as<Pairs>(more).s[at]...);
    }
    return as<Vec<half, I...>>(result);
}

// Without instructions, a long vector's arithmetic stays a call. Its conversions are so much code
// that a compiler would take minutes over a few dozen inlined.
#define KILN_HALF_ARITHMETIC(op, name)                                                             \
    __device__ inline half operator op(half x, half y) {                                           \
        return half::of_bits(name(x.bits, y.bits));                                                \
    }                                                                                              \
    template <int... I>                                                                            \
        requires has_half_pairs                                                                    \
    __device__ Vec<half, I...> operator op(Vec<half, I...> x, Vec<half, I...> y) {                 \
        return in_pairs([](uint a, uint b) { return name(a, b); }, x, y);                          \
    }                                                                                              \
    template <int... I>                                                                            \
        requires(!has_half_pairs && sizeof...(I) >= 8)                                             \
    __attribute__((noinline, flatten)) __device__ Vec<half, I...> operator op(Vec<half, I...> x,   \
                                                                              Vec<half, I...> y) { \
        return {half::of_bits(name(x.s[I].bits, y.s[I].bits))...};                                 \
    }
#define KILN_HALF_TEST(op)                                                                         \
    __device__ inline bool operator op(half x, half y) { return float(x) op float(y); }
// clang-format off
KILN_HALF_ARITHMETIC(+, add_halves) KILN_HALF_ARITHMETIC(-, subtract_halves) KILN_HALF_ARITHMETIC(*, multiply_halves)
KILN_HALF_TEST(==) KILN_HALF_TEST(!=) KILN_HALF_TEST(<) KILN_HALF_TEST(>) KILN_HALF_TEST(<=) KILN_HALF_TEST(>=)

// `place op= operand`, computed in the operand's type, where `place` holds a T.
template <class T, char op, class Place, class Operand> __device__ T update(Place&& place, Operand operand) {
    // clang-format on
    const T before = place;
    const Operand x(before);
    const T after(op == '+'   ? x + operand
                  : op == '-' ? x - operand
                  : op == '*' ? x * operand
                              : x / operand);
    place = after;
    return after;
}
