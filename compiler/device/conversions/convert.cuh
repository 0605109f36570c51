// convert_T and convert_T_sat. The one scalar that is a class is half.
#pragma once

#include "conversions/rounding.cuh"
#include "types/scalars.cuh"
#include "types/traits.cuh"
#include "vectors/vector.cuh"

// Rounds so that cutting off the fraction gives the right integer.
template <Rounding mode, class T> __device__ T to_whole(T x) {
    return mode == rte ? ::rint(x) : mode == rtp ? ::ceil(x) : mode == rtn ? ::floor(x) : x;
}

// Calls the form of a CUDA conversion that rounds towards zero, up or down, as `mode` asks.
#define KILN_DIRECTED(name) (mode == rtz ? name##_rz(x) : mode == rtp ? name##_ru(x) : name##_rd(x))
template <class To, Rounding mode = usual, class From> __device__ To convert(From x) {
    if constexpr (__is_class(To) && __is_class(From)) {
        return x;
    } else if constexpr (__is_class(From)) {
        return convert<To, mode>(float(x));
    } else if constexpr (__is_class(To)) {
        // An integer that a float would round is beyond the halves' range anyway.
        return To::template rounded<mode>(x * 1.0f);
    } else if constexpr (is_real<From> && !is_real<To>) {
        return To(to_whole<mode>(x));
    } else if constexpr (!is_real<To> || mode == usual || mode == rte ||
                         sizeof(From) + !is_real<From> <= sizeof(To)) {
        return To(x);
    } else if constexpr (is_real<From>) {
        return KILN_DIRECTED(__double2float);
    } else if constexpr (sizeof(To) == 4) {
        return is_signed<From> ? KILN_DIRECTED(__ll2float) : KILN_DIRECTED(__ull2float);
    } else {
        return is_signed<From> ? KILN_DIRECTED(__ll2double) : KILN_DIRECTED(__ull2double);
    }
}
template <class To, Rounding mode = usual, class T, int... I>
__device__ To convert(Vec<T, I...> x) {
    return {convert<typename To::Lane, mode>(x.s[I])...};
}

template <class To, Rounding mode = usual, class From> __device__ To convert_sat(From x) {
    if constexpr (__is_class(From)) {
        return convert_sat<To, mode>(float(x));
    } else if constexpr (!is_real<From>) {
        if (x < 0) {
            return (long long)x < (long long)lowest<To> ? lowest<To> : To(x);
        }
        return ulong(x) > ulong(highest<To>) ? highest<To> : To(x);
    } else if constexpr (sizeof(To) < 4 && !is_signed<To>) {
        return To(::fmin(::fmax(to_whole<mode>(x), From(0)), From(highest<To>)));
    } else {
        x = to_whole<mode>(x);
        return x != x                   ? 0
               : x <= From(lowest<To>)  ? lowest<To>
               : x >= From(highest<To>) ? highest<To>
                                        : To(x);
    }
}
template <class To, Rounding mode = usual, class T, int... I>
__device__ To convert_sat(Vec<T, I...> x) {
    return {convert_sat<typename To::Lane, mode>(x.s[I])...};
}
