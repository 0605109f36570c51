#pragma once

#include "inline.h"

// Stores a count in the user's integer, which has one or two `words`.
INLINE void store_count(global uint* to, uint words, ulong count) {
    to[0] = (uint)count;
    if (words == 2) {
        to[1] = (uint)(count >> 32);
    }
}
