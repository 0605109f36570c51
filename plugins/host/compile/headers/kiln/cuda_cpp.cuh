// What comes before a program in CUDA C++: all that NVRTC has built in. It includes none of the C
// library's headers, so that a program has the same names free as there.
#pragma once

#define __CUDACC__ 1
// The first whose threads run independently, and the last that programs expect little PTX of.
#define __CUDA_ARCH__ 700
#define KILN_HOST 1

#include "kiln/atomics.cuh"
#include "kiln/integers.cuh"
#include "kiln/rounding.cuh"
#include "kiln/special_functions.cuh"
#include "kiln/warps.cuh"

#include <initializer_list>
#include <new>

#ifdef KILN_NOT_REWRITTEN
#define __global__
#define __device__
#define __constant__
#define __managed__
#define __shared__ thread_local
#define __launch_bounds__(...)
#else
// These stay, for cuda_cpp/rewrite.hpp. Programs ask whether they are defined.
#define __global__ __global__
#define __device__ __device__
#define __constant__ __constant__
#define __managed__ __managed__
#define __shared__ __shared__
#define __launch_bounds__ __launch_bounds__
#endif
#define __host__
#define __grid_constant__
#define __maxnreg__(count)
#define __forceinline__ inline
// Empty, since the standard library writes __attribute__((__noinline__)).
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)

using size_t = decltype(sizeof 0);
using ptrdiff_t = decltype((char*)0 - (char*)0);
using uint = unsigned;
#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

extern "C" {
void* malloc(size_t) noexcept;
void free(void*) noexcept;
}

template <int = 0> inline long long clock64() { return __builtin_ia32_rdtsc(); }
template <int = 0> inline long clock() { return clock64(); }
// Lets the other threads of the block go on, which one that polls is probably waiting for.
inline void __nanosleep(unsigned) { __activemask(-1); }

// The hints for the GPU's caches mean nothing here.
#define KILN_LOAD(name)                                                                            \
    template <class T> inline T name(const T* place) { return *place; }
#define KILN_STORE(name)                                                                           \
    template <class T> inline void name(T* place, kiln_host::Same<T> value) { *place = value; }
// clang-format off
KILN_LOAD(__ldg) KILN_LOAD(__ldca) KILN_LOAD(__ldcg) KILN_LOAD(__ldcs) KILN_LOAD(__ldlu)
KILN_STORE(__stcg) KILN_STORE(__stcs) KILN_STORE(__stwb) KILN_STORE(__stwt)
    // clang-format on
    template <class T>
    inline T __ldcv(const T* place) {
    __threadfence_block();
    return *place;
}

[[noreturn]] inline void __trap() {
    kiln_services->fail("a thread called __trap");
    __builtin_unreachable();
}

// The C library's would end the process. This fails the launch, as the GPU does.
#pragma GCC visibility push(hidden)
extern "C" __attribute__((noreturn)) inline void
__assert_fail(const char* condition, const char* file, unsigned line, const char*) noexcept {
    char message[512];
    __builtin_snprintf(
        message, sizeof message,
        "%s:%u: the assertion '%s' failed in block (%u, %u, %u), thread (%u, %u, %u)", file, line,
        condition, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
    kiln_services->fail(message);
    __builtin_unreachable();
}
#ifdef _WIN32
extern "C" __attribute__((noreturn)) inline void _assert(const char* condition, const char* file,
                                                         unsigned line) {
    __assert_fail(condition, file, line, "");
}
#endif
#pragma GCC visibility pop
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition)                                                                          \
    ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, ""))
#endif

// A call of such a function is an error at its line, unless no kernel can reach it.
#define KILN_REFUSED(what) __attribute__((error(what " can't run on the host")))

namespace kiln_host {
KILN_REFUSED("inline PTX") void inline_ptx();

template <class... Rest> constexpr int first_of(int value, Rest...) { return value; }
} // namespace kiln_host

using cudaTextureObject_t = unsigned long long;
using cudaSurfaceObject_t = unsigned long long;
#define KILN_TEXTURE(name)                                                                         \
    template <class T = int, class... All> KILN_REFUSED("a texture or a surface") T name(All...);
// clang-format off
KILN_TEXTURE(tex1D) KILN_TEXTURE(tex2D) KILN_TEXTURE(tex3D) KILN_TEXTURE(tex1Dfetch)
KILN_TEXTURE(tex1DLayered) KILN_TEXTURE(tex2DLayered) KILN_TEXTURE(surf1Dread) KILN_TEXTURE(surf2Dread)
KILN_TEXTURE(surf3Dread) KILN_TEXTURE(surf1Dwrite) KILN_TEXTURE(surf2Dwrite) KILN_TEXTURE(surf3Dwrite)
    // clang-format on
