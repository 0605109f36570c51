// Intel's block reads and writes: neighbouring work-items take neighbouring words. Each further
// word of a vector comes from the next stretch of a buffer, or the next row of an image.
#pragma once

#include "groups/sub_group_ids.cuh"
#include "target/image_words.cuh"

__device__ inline uint read_word(Range range, int row, const uint* from) {
    return from[row * get_max_sub_group_size(range) + get_sub_group_local_id(range)];
}
__device__ inline void write_word(Range range, int row, uint word, uint* to) {
    to[row * get_max_sub_group_size(range) + get_sub_group_local_id(range)] = word;
}

// In an image, x counts bytes.
__device__ inline uint read_word(Range range, int row, const ImageData& from, Vec2<int> at) {
    return load_word(from, at.s[0] + 4 * get_sub_group_local_id(range), at.s[1] + row);
}
__device__ inline void write_word(Range range, int row, uint word, const ImageData& to,
                                  Vec2<int> at) {
    store_word(to, at.s[0] + 4 * get_sub_group_local_id(range), at.s[1] + row, word);
}

template <class... Place> __device__ uint intel_sub_group_block_read(Range range, Place... place) {
    return read_word(range, 0, place...);
}
__device__ inline void intel_sub_group_block_write(Range range, uint* to, uint word) {
    write_word(range, 0, word, to);
}
__device__ inline void intel_sub_group_block_write(Range range, const ImageData& to, Vec2<int> at,
                                                   uint word) {
    write_word(range, 0, word, to, at);
}

#define KILN_BLOCKS(width, ...)                                                                    \
    template <class... Place>                                                                      \
    __device__ auto intel_sub_group_block_read##width(Range range, Place... place) {               \
        return Vec<uint, __VA_ARGS__>::make(                                                       \
            [&](int row) { return read_word(range, row, place...); });                             \
    }                                                                                              \
    template <int... I>                                                                            \
    __device__ void intel_sub_group_block_write##width(Range range, uint* to,                      \
                                                       Vec<uint, I...> words) {                    \
        (write_word(range, I, words.s[I], to), ...);                                               \
    }                                                                                              \
    template <int... I>                                                                            \
    __device__ void intel_sub_group_block_write##width(Range range, const ImageData& to,           \
                                                       Vec2<int> at, Vec<uint, I...> words) {      \
        (write_word(range, I, words.s[I], to, at), ...);                                           \
    }
KILN_BLOCKS(2, 0, 1)
KILN_BLOCKS(4, 0, 1, 2, 3)
KILN_BLOCKS(8, 0, 1, 2, 3, 4, 5, 6, 7)
