// What the lanes of a warp do together. Each function waits for the lanes in its mask, other than
// those that have finished or never were.
#pragma once

#include "target/range.cuh"

// The lanes of `mask` whose own value is the wanted one. A mask of 0 takes whichever lanes come.
inline uint lanes_giving(uint mask, ulong own, ulong wanted) {
    unsigned long long values[32];
    const uint came = kiln_services->exchange(mask, own, values);
    uint found = 0;
    for (int lane = 0; lane < 32; ++lane) {
        found |= uint(values[lane] == wanted) << lane;
    }
    return found & came;
}

inline uint lanes_voting(uint mask, bool vote) { return lanes_giving(mask, vote, true); }
inline void wait_for_lanes(uint mask) { lanes_giving(mask, 0, 0); }
// The lanes that are at this place in the code.
inline uint lanes_here(Range range) { return lanes_giving(0, range.site, range.site); }

inline uint word_of_lane(uint mask, uint word, uint lane) {
    unsigned long long values[32];
    kiln_services->exchange(mask, word, values);
    return values[lane % 32];
}
inline uint word_across(uint mask, uint word, uint own, uint distance) {
    return word_of_lane(mask, word, own ^ distance);
}
