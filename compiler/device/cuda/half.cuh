// To and from halves, with the GPU's instructions.
#pragma once

#include "conversions/rounding.cuh"
#include "types/scalars.cuh"

struct half {
    ushort bits;
};

__device__ inline float from_half(half stored) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(stored.bits));
    return value;
}

#define KILN_TO_HALF(T, type, constraint)                                                          \
    template <Rounding mode> __device__ half to_half(T x) {                                        \
        half result;                                                                               \
        if constexpr (mode == rtz) {                                                               \
            asm("cvt.rz.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else if constexpr (mode == rtp) {                                                        \
            asm("cvt.rp.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else if constexpr (mode == rtn) {                                                        \
            asm("cvt.rm.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        } else {                                                                                   \
            asm("cvt.rn.f16." type " %0, %1;" : "=h"(result.bits) : constraint(x));                \
        }                                                                                          \
        return result;                                                                             \
    }
KILN_TO_HALF(float, "f32", "f")
KILN_TO_HALF(double, "f64", "d")
