// What comes before a translation of OpenCL C: the part of CUDA that compiler/device is written in.
// It includes no header of the system's, which would take longer to read than most kernels.
#pragma once

#include "kiln/atomics.cuh"
#include "kiln/half_bits.cuh"
#include "kiln/integers.cuh"
#include "kiln/math.cuh"
#include "kiln/rounding.cuh"

#define __device__
#define __shared__ thread_local
#define __forceinline__ inline
// All is inlined into an entry point, so that a loop over work-items has no calls in it.
#define KILN_ENTRY KILN_EXPORT __attribute__((flatten))
// Several compilers can each take a part of the kernels.
#ifndef KILN_PARTS
#define KILN_PARTS 1
#define KILN_PART 0
#endif
#define KILN_HAS_ENTRY(number) ((number) % KILN_PARTS == KILN_PART)
