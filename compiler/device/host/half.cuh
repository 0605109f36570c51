// To and from halves, which are given as their bits.
#pragma once

#include "conversions/rounding.cuh"
#include "types/scalars.cuh"

constexpr bool has_half_pairs = false;

inline float from_half(ushort bits) { return kiln_host::half_to_float(bits); }

template <Rounding mode, class T> ushort to_half(T x) {
    using kiln_host::Towards;
    if constexpr (sizeof(T) == 4 && (mode == usual || mode == rte)) {
        return kiln_host::float_to_half(x);
    } else {
        return kiln_host::to_half_bits(x, mode == rtz   ? Towards::zero
                                          : mode == rtp ? Towards::up
                                          : mode == rtn ? Towards::down
                                                        : Towards::nearest);
    }
}
