// The types of cuFFT that kernels use. Its functions are for host code, which is left out.
#pragma once

using cufftReal = float;
using cufftDoubleReal = double;
using cufftComplex = float2;
using cufftDoubleComplex = double2;
