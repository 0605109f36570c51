// Where a pointer points. The GPU knows.
#pragma once

#include "target/range.cuh"

__device__ inline bool is_known_local(const void* pointer) { return __isShared(pointer); }
__device__ inline bool is_local(Range, const void* pointer) { return __isShared(pointer); }
__device__ inline bool is_private(Range, const void* pointer) { return __isLocal(pointer); }
template <class T> __device__ void note_local(const T&) {}
