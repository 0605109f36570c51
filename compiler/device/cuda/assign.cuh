// Assigns a struct word by word.
#pragma once

#include "types/traits.cuh"

// CUDA 13.0 keeps a large struct, or one with gaps, as a single value. It may load that before a
// loop, store it inside, and then make of the two a copy that reads what the loop has changed.
template <class T> __device__ __forceinline__ T& assign(T& to, const T& from) {
    using Word = typename Integers<(alignof(T) < 8 ? alignof(T) : 8)>::Unsigned;
    constexpr int count = sizeof(T) / sizeof(Word);
    // Several loads come before their stores, so that they can be joined and wait together.
    constexpr int batch = 16;
#pragma unroll(count <= 8 * batch ? 8 : 1)
    for (int start = 0; start < count; start += batch) {
        Word words[batch];
#pragma unroll
        for (int at = 0; at < batch; ++at) {
            words[at] = start + at < count ? ((const Word*)&from)[start + at] : 0;
        }
#pragma unroll
        for (int at = 0; at < batch; ++at) {
            if (start + at < count) {
                ((Word*)&to)[start + at] = words[at];
            }
        }
    }
    return to;
}
