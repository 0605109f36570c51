// Facts about the scalar types, and `as`, which reinterprets a value's bits.
#pragma once

#include "types/scalars.cuh"

template <class T> constexpr bool is_real = T(0.5) != T(0);
template <class T> constexpr bool is_signed = T(-1) < T(0);
template <class T> constexpr T highest = T(~0ULL >> (64 - sizeof(T) * 8 + is_signed<T>));
template <class T> constexpr T lowest = T(~highest<T>);

template <int size> struct Integers;
template <> struct Integers<1> {
    using Signed = signed char;
    using Unsigned = uchar;
};
template <> struct Integers<2> {
    using Signed = short;
    using Unsigned = ushort;
};
template <> struct Integers<4> {
    using Signed = int;
    using Unsigned = uint;
};
template <> struct Integers<8> {
    using Signed = long long;
    using Unsigned = ulong;
};
template <class T> using Bits = typename Integers<sizeof(T)>::Unsigned;
template <class T> using Mask = typename Integers<sizeof(T)>::Signed;

template <class To, class From> __device__ To as(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}
