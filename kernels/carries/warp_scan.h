// Scans across the lanes of a warp. The file that includes this has defined
//
//     Carry                   the type of the values
//     combine_carries(a, b)   an associative operation on them
//     empty_carry()           a value that changes no other
#pragma once

#include "inline.h"

#include <kiln/warp.h>

// A Carry as the words of 32 bits that a warp shuffle moves.
#define CARRY_WORDS ((sizeof(Carry) + 3) / 4)
typedef union {
    Carry value;
    uint words[CARRY_WORDS];
} CarryWords;

// The `value` of the work-item in `lane`, which counts modulo the warp's size.
INLINE Carry from_lane(Carry value, uint lane) {
#if KILN_WARP_SIZE == 1
    return value;
#else
    CarryWords parts;
    parts.value = value;
#pragma unroll
    for (uint word = 0; word < CARRY_WORDS; ++word) {
        parts.words[word] = kiln_shuffle(parts.words[word], lane);
    }
    return parts.value;
#endif
}

// An inclusive scan.
INLINE Carry scan_warp(Carry value) {
#pragma unroll
    for (uint distance = 1; distance < KILN_WARP_SIZE; distance *= 2) {
        const Carry lower = from_lane(value, kiln_lane() - distance);
        if (kiln_lane() >= distance) {
            value = combine_carries(lower, value);
        }
    }
    return value;
}
