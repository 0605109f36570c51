// Maps a key's bits to its "order": an unsigned integer that sorts as the key should. For halves:
//
//     key      -inf     -1       -0, +0   1        inf      any NaN
//     order    0x0000   0x4000   0x7C00   0xB800   0xF800   0xFFFF
//
// No floating arithmetic is needed, so doubles sort on a device that has none. key_order.hpp
// defines the macros; KEY_INFINITY is 0 for integers.
#pragma once

#include "inline.h"

typedef KEY_BITS KeyBits;
#if KEY_SIZE == 8
typedef ulong KeyOrder;
#else
typedef uint KeyOrder;
#endif

#define SIGN_BIT ((KeyOrder)1 << (8 * KEY_SIZE - 1))
#define LAST_ORDER (SIGN_BIT - 1 + SIGN_BIT)

// The order of the greatest number, and the keys that have the first order and the last.
#if KEY_INFINITY
#define LAST_NUMBER (2 * KEY_INFINITY)
#define FIRST_KEY (SIGN_BIT + KEY_INFINITY)
#define LAST_KEY LAST_ORDER
#else
#define LAST_NUMBER LAST_ORDER
#define FIRST_KEY (KEY_IS_SIGNED * SIGN_BIT)
#define LAST_KEY (LAST_ORDER ^ FIRST_KEY)
#endif

INLINE KeyOrder order_of(KeyBits bits) {
#if KEY_INFINITY
    const KeyOrder size = bits & (SIGN_BIT - 1);
    const KeyOrder order = bits & SIGN_BIT ? KEY_INFINITY - size : KEY_INFINITY + size;
    return size > KEY_INFINITY ? LAST_ORDER : order;
#else
    return bits ^ FIRST_KEY;
#endif
}
