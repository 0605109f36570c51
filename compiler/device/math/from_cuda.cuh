// Most of CUDA's math functions are within OpenCL's bounds on error, and are taken as they are.
// The host backend has them under the same names.
#pragma once

#define KILN_FROM_CUDA(name)                                                                       \
    template <class... Rest> __device__ auto name(float x, Rest... rest) {                         \
        return ::name##f(x, rest...);                                                              \
    }                                                                                              \
    template <class... Rest> __device__ auto name(double x, Rest... rest) {                        \
        return ::name(x, rest...);                                                                 \
    }
