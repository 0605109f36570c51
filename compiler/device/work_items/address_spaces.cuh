// From a generic pointer to one into a named address space, or to null.
#pragma once

#include "target/address_spaces.cuh"

template <class T> __device__ T* to_local(Range range, T* pointer) {
    return is_local(range, (const void*)pointer) ? pointer : nullptr;
}
template <class T> __device__ T* to_private(Range range, T* pointer) {
    return is_private(range, (const void*)pointer) ? pointer : nullptr;
}
template <class T> __device__ T* to_global(Range range, T* pointer) {
    return to_local(range, pointer) == nullptr && to_private(range, pointer) == nullptr ? pointer
                                                                                        : nullptr;
}

__device__ inline uint get_fence(Range range, const void* pointer) {
    constexpr uint local_fence = 1, global_fence = 2;
    return is_local(range, pointer) ? local_fence : global_fence;
}
