// A plane's bytes, four at a time, whatever its format. A read is clamped to the edges.
#pragma once

#include "target/image.cuh"

inline int last_word_of(const ImageData& image) {
    return image.width * image.channels * image.channel_size - 4;
}

inline uint load_word(const ImageData& image, int byte, int row) {
    const char* const start = image.pixel(0, ::max(::min(row, image.height - 1), 0), 0);
    uint word;
    memcpy(&word, start + ::max(::min(byte, last_word_of(image)), 0), sizeof word);
    return word;
}
inline void store_word(const ImageData& image, int byte, int row, uint word) {
    if (byte >= 0 && byte <= last_word_of(image) && uint(row) < uint(image.height)) {
        memcpy(image.pixel(0, row, 0) + byte, &word, sizeof word);
    }
}
