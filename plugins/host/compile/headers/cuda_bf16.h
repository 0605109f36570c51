// Stands in for the CUDA toolkit's header of this name.
#pragma once

#include "kiln/half_bits.cuh"

#define KILN_ONE __nv_bfloat16
#define KILN_TWO __nv_bfloat162
#define KILN_NAME(before, after) before##bfloat16##after
#define KILN_FRACTION 7
#include "kiln/small_floats.cuh"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

inline __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 both) { return {both, both}; }
