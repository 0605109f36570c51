#pragma once

#include "inline.h"

#include <kiln/warp.h>

// The sum of `count` in this lane and all lower ones.
INLINE uint sum_through_lane(uint count) {
#pragma unroll
    for (uint distance = 1; distance < KILN_WARP_SIZE; distance *= 2) {
        const uint lower = kiln_shuffle_up(count, distance);
        count += kiln_lane() >= distance ? lower : 0;
    }
    return count;
}
