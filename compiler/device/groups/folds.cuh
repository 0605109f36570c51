// Reductions and scans over a team of lanes. They combine the values in the same order everywhere.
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

// Combines the members below the lane `end`, one by one. It suits any team.
template <class Operation, class T> __device__ T fold_below(Team team, T value, uint end) {
    T result = Operation::template identity<T>();
    for (uint rest = team.members; rest != 0; rest &= rest - 1) {
        const uint lane = __ffs(rest) - 1;
        const T other = team.value_in(value, lane);
        if (lane < end) {
            result = rest == team.members ? other : Operation::combine(result, other);
        }
    }
    return result;
}

template <class Operation, class T> __device__ __forceinline__ T reduce(Team team, T value) {
    if constexpr (sizeof(T) == 4 && !is_real<T> &&
                  requires { in_one_step(Operation(), 0U, value); }) {
        return in_one_step(Operation(), team.members, value);
    }
    if (team.members != team.block()) {
        return fold_below<Operation>(team, value, 32);
    }
    for (uint distance = team.size / 2; distance != 0; distance /= 2) {
        value = Operation::combine(value, team.only(~0U).value_across(value, distance));
    }
    return value;
}

template <class Operation, class T>
__device__ __forceinline__ T scan_inclusive(Team team, T value) {
    if (team.members != team.block()) {
        return fold_below<Operation>(team, value, team.own + 1);
    }
    for (uint distance = 1; distance < team.size; distance *= 2) {
        const T before = team.only(~0U).value_in(value, team.own - distance);
        value = team.own - team.first() >= distance ? Operation::combine(before, value) : value;
    }
    return value;
}

template <class Operation, class T>
__device__ __forceinline__ T scan_exclusive(Team team, T value) {
    if (team.members != team.block()) {
        return fold_below<Operation>(team, value, team.own);
    }
    const T before = team.only(~0U).value_in(scan_inclusive<Operation>(team, value), team.own - 1);
    return team.own == team.first() ? Operation::template identity<T>() : before;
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
