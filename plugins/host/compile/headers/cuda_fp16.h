// Stands in for the CUDA toolkit's header of this name.
#pragma once

#include "kiln/half_bits.cuh"

#define KILN_ONE __half
#define KILN_TWO __half2
#define KILN_NAME(before, after) before##half##after
#define KILN_FRACTION 10
#include "kiln/small_floats.cuh"

using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;

inline __half2 __half2half2(__half both) { return {both, both}; }
