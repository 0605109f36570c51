// Combines the results of a formula by the user's Operation, whose expressions the host supplies as
// the headers <operation> and <identity>.
#pragma once

#include "formula.h"

#include <operation_macros>

typedef KilnResult T;

INLINE T kiln_identity(void) {
    return (
#include <identity>
    );
}

// The value that stands in for elements past the input's end. Combining with it changes nothing.
INLINE T kiln_padding(void) {
#ifdef KILN_PADDING
    return KILN_PADDING;
#else
    return kiln_identity();
#endif
}

INLINE T kiln_combine(const T a, const T b) {
    return (
#include <operation>
    );
}

// A start value as an argument. It has words, since an argument of one byte crashes Mesa's Rusticl.
#define KILN_START_WORDS ((sizeof(KILN_RESULT_STORED) + 3) / 4)
typedef struct {
    uint is_given;
    uint words[KILN_START_WORDS];
} KilnStart;

INLINE T kiln_start_or(const KilnStart* start, T otherwise) {
    union {
        uint words[KILN_START_WORDS];
        KILN_RESULT_STORED value;
    } given;
#pragma unroll
    for (uint word = 0; word < KILN_START_WORDS; ++word) {
        given.words[word] = start->words[word];
    }
    if (start->is_given) {
        otherwise = KILN_RESULT_LOAD(given.value);
    }
    return otherwise;
}
