// An element of any type, for kernels that only move it: WORDS of the type WORD.
#pragma once

typedef struct {
    WORD words[WORDS];
} Moved;

// Word by word, since Mesa's Rusticl garbles a struct of three bytes that is copied to local
// memory.
#define MOVE(to, from)                                                                             \
    _Pragma("unroll") for (int word = 0; word < WORDS; ++word) {                                   \
        (to).words[word] = (from).words[word];                                                     \
    }
