// The arithmetic that each target does in its own way.
#pragma once

#include "types/traits.cuh"

// Not fma, which takes a call on a CPU that has no such instruction.
template <class T> T multiply_add(T a, T b, T c) { return a * b + c; }

inline float approximate_sqrt(float x) { return ::sqrtf(x); }

// The right side of an integer division. OpenCL leaves the result of x / 0 and of INT_MIN / -1
// open, but the CPU would end the process. So `a / b` is written `a / divisor(b)`.
template <class T> struct Divisor {
    T value;

    constexpr bool may_trap() const { return value == 0 || (T(-1) < T(0) && value == T(-1)); }

    template <class Left> friend constexpr T operator/(const Left& left, Divisor right) {
        return right.may_trap() ? T(0ULL - T(left)) : T(T(left) / right.value);
    }
    template <class Left> friend constexpr T operator%(const Left& left, Divisor right) {
        return right.may_trap() ? T(0) : T(T(left) % right.value);
    }
    template <class Place> friend auto operator/=(Place&& place, Divisor right) {
        return place = T(place) / right;
    }
    template <class Place> friend auto operator%=(Place&& place, Divisor right) {
        return place = T(place) % right;
    }
};
template <class T> constexpr auto divisor(T value) {
    if constexpr (is_real<T>) {
        return value;
    } else {
        return Divisor<T>{value};
    }
}
