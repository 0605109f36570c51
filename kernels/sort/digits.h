// A radix sort makes one "pass" for each digit of the keys' orders, from the lowest. A pass moves
// the keys so that they are sorted by that digit, and otherwise keep their order.
#pragma once

#include <key>

#include "key_order.h"
#include "moved.h"

#define DIGITS (1 << DIGIT_BITS)
#define PASSES (8 * KEY_SIZE / DIGIT_BITS)

// `flip` is 0 for an ascending sort, and DIGITS - 1 for a descending one.
INLINE uint digit_of(KeyBits key, uint pass, uint flip) {
    return ((uint)(order_of(key) >> (pass * DIGIT_BITS)) & (DIGITS - 1)) ^ flip;
}

// The value that goes with the key at `at`. With no `values` that is its position, for argsort.
INLINE Moved value_at(global const WORD* values, ulong at) {
#if ARE_POSITIONS
    const Moved value = {{values ? values[at] : (WORD)at}};
    return value;
#else
    return ((global const Moved*)values)[at];
#endif
}
