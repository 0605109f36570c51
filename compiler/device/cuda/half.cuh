// The GPU's instructions for halves, which are given as their bits: one in a ushort, two in a uint.
#pragma once

#include "conversions/rounding.cuh"
#include "types/scalars.cuh"

__device__ inline float from_half(ushort bits) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
}

// An instruction whose result passes through a register of its own. Without that, CUDA 13.0's
// assembler stores a byte of the result by converting the number, not by taking its bits.
#define KILN_AS_BITS(bits, instruction, operands)                                                  \
    "{ .reg ." bits " t; " instruction " t, " operands "; mov." bits " %0, t; }"

#define KILN_TO_HALF(T, type, constraint)                                                          \
    template <Rounding mode> __device__ ushort to_half(T x) {                                      \
        ushort bits;                                                                               \
        if constexpr (mode == rtz) {                                                               \
            asm(KILN_AS_BITS("b16", "cvt.rz.f16." type, "%1") : "=h"(bits) : constraint(x));       \
        } else if constexpr (mode == rtp) {                                                        \
            asm(KILN_AS_BITS("b16", "cvt.rp.f16." type, "%1") : "=h"(bits) : constraint(x));       \
        } else if constexpr (mode == rtn) {                                                        \
            asm(KILN_AS_BITS("b16", "cvt.rm.f16." type, "%1") : "=h"(bits) : constraint(x));       \
        } else {                                                                                   \
            asm(KILN_AS_BITS("b16", "cvt.rn.f16." type, "%1") : "=h"(bits) : constraint(x));       \
        }                                                                                          \
        return bits;                                                                               \
    }
KILN_TO_HALF(float, "f32", "f")
KILN_TO_HALF(double, "f64", "d")

#if __CUDA_ARCH__ >= 530
constexpr bool has_half_pairs = true;

// With no rounding mode in their names, the assembler may fuse a product and a sum.
#define KILN_ON_HALVES(Bits, bits, type, constraint, name, instruction)                            \
    __device__ inline Bits name(Bits x, Bits y) {                                                  \
        asm(KILN_AS_BITS(bits, instruction type, "%0, %1") : "+" constraint(x) : constraint(y));   \
        return x;                                                                                  \
    }
#define KILN_HALF_INSTRUCTIONS(Bits, bits, type, constraint)                                       \
    KILN_ON_HALVES(Bits, bits, type, constraint, add_halves, "add.")                               \
    KILN_ON_HALVES(Bits, bits, type, constraint, subtract_halves, "sub.")                          \
    KILN_ON_HALVES(Bits, bits, type, constraint, multiply_halves, "mul.")                          \
    __device__ inline Bits fuse_halves(Bits a, Bits b, Bits c) {                                   \
        asm(KILN_AS_BITS(bits, "fma.rn." type, "%1, %2, %0")                                       \
            : "+" constraint(c)                                                                    \
            : constraint(a), constraint(b));                                                       \
        return c;                                                                                  \
    }
KILN_HALF_INSTRUCTIONS(ushort, "b16", "f16", "h")
KILN_HALF_INSTRUCTIONS(uint, "b32", "f16x2", "r")
#else
constexpr bool has_half_pairs = false;
#endif
