// Reductions and scans over a team of lanes. They pair the values in the same way everywhere.
#pragma once

#include "groups/lanes.cuh"

// The highest or the lowest value.
template <class T> __device__ T extreme(bool is_high) {
    if constexpr (is_real<T>) {
        return T(as<float>(is_high ? 0x7f800000 : 0xff800000));
    } else {
        return is_high ? highest<T> : lowest<T>;
    }
}
// Integers wrap around, so they are computed without their sign.
template <class T> __device__ auto wrapping(T x) {
    if constexpr (is_real<T>) {
        return x;
    } else {
        return Bits<T>(x) + 0U;
    }
}

// Each operation combines two values, and has one that changes nothing.
#define KILN_OPERATION(name, neutral, ...)                                                         \
    struct name##_operation {                                                                      \
        template <class T> __device__ static T identity() { return T(neutral); }                   \
        template <class T> __device__ static T combine(T a, T b) { return T(__VA_ARGS__); }        \
    };
// clang-format off
KILN_OPERATION(add, 0, wrapping(a) + wrapping(b))
KILN_OPERATION(mul, 1, wrapping(a) * wrapping(b))
KILN_OPERATION(min, extreme<T>(true), b < a || a != a ? b : a)
KILN_OPERATION(max, extreme<T>(false), b > a || a != a ? b : a)
KILN_OPERATION(bit_and, -1, a & b)
KILN_OPERATION(bit_or, 0, a | b)
KILN_OPERATION(bit_xor, 0, a ^ b)
KILN_OPERATION(logical_and, 1, a & b)

// The newer GPUs reduce 32-bit integers with one instruction.
#if __CUDA_ARCH__ >= 800
template <class T> __device__ T in_one_step(add_operation, uint mask, T x) { return __reduce_add_sync(mask, x); }
template <class T> __device__ T in_one_step(min_operation, uint mask, T x) { return __reduce_min_sync(mask, x); }
template <class T> __device__ T in_one_step(max_operation, uint mask, T x) { return __reduce_max_sync(mask, x); }
#endif
// clang-format on

template <class T> struct Folded {
    // Of all members, and of those below this one and the start.
    T total, prefix;
};

// In each step, two neighbouring runs of lanes become one. All members of a run hold its total, so
// any of them can pass it on, and the team may have gaps. There are no branches, which would keep a
// GPU from loading ahead in the loop around the call.
template <class Operation, class T>
__device__ __forceinline__ Folded<T> fold(Team team, T value, T start) {
    Folded<T> own{value, start};
    for (uint length = 1; length < team.size; length *= 2) {
        const uint others = team.members & ((1U << length) - 1) << ((team.own ^ length) & -length);
        const T other = length == 1 ? team.value_across(own.total, 1)
                                    : team.value_in(own.total, 31 - __clz(others));
        own.total = others != 0 ? Operation::combine(own.total, other) : own.total;
        own.prefix = others != 0 && (team.own & length) != 0 ? Operation::combine(other, own.prefix)
                                                             : own.prefix;
    }
    return own;
}

template <class Operation, class T> __device__ __forceinline__ T reduce(Team team, T value) {
    if constexpr (sizeof(T) == 4 && !is_real<T> &&
                  requires { in_one_step(Operation(), 0U, value); }) {
        return in_one_step(Operation(), team.members, value);
    }
    return fold<Operation>(team, value, value).total;
}

template <class Operation, class T>
__device__ __forceinline__ T scan_inclusive(Team team, T value) {
    return fold<Operation>(team, value, value).prefix;
}

template <class Operation, class T>
__device__ __forceinline__ T scan_exclusive(Team team, T value) {
    return fold<Operation>(team, value, Operation::template identity<T>()).prefix;
}

// Defines the reduction and the two scans whose names are `prefix`, the kind, and `name`.
#define KILN_FOLD(function, kind, operation, team, operand)                                        \
    template <class T> __device__ __forceinline__ T function(Range range, T value) {               \
        return kind<operation##_operation>(team(range), T(operand));                               \
    }
#define KILN_FOLDS(prefix, name, operation, team, operand)                                         \
    KILN_FOLD(prefix##reduce##name, reduce, operation, team, operand)                              \
    KILN_FOLD(prefix##scan_inclusive##name, scan_inclusive, operation, team, operand)              \
    KILN_FOLD(prefix##scan_exclusive##name, scan_exclusive, operation, team, operand)
