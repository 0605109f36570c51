// To and from halves.
#pragma once

#include "conversions/rounding.cuh"
#include "types/scalars.cuh"

struct half {
    ushort bits;
};

inline float from_half(half stored) { return kiln_host::half_to_float(stored.bits); }

template <Rounding mode, class T> half to_half(T x) {
    using kiln_host::Towards;
    return {kiln_host::to_half_bits(x, mode == rtz   ? Towards::zero
                                       : mode == rtp ? Towards::up
                                       : mode == rtn ? Towards::down
                                                     : Towards::nearest)};
}
