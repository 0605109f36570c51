// Each work-item turns one Philox block of 128 bits into four floats or words, or two doubles. REAL
// is float or double.
#include "inline.h"

#include <kiln/philox.h>

#if IS_DOUBLE
#define PER_BLOCK 2
#define UNIT 0x1p-53
#else
#define PER_BLOCK 4
#define UNIT 0x1p-24f
#endif

// This work-item's block. `state` has the seed, the stream and the number of the launch's first
// block.
INLINE uint4 own_block(ulong4 state) {
    const ulong block = state.z + get_global_id(0);
    const uint4 counter = convert_uint4((ulong4)(block, block >> 32, state.y, state.y >> 32));
    return kiln_philox(counter, convert_uint2((ulong2)(state.x, state.x >> 32)));
}

// Turns this work-item's block into PER_BLOCK multiples of UNIT in [0, 1).
INLINE void own_fractions(ulong4 state, REAL* fractions) {
    const uint4 bits = own_block(state);
#if IS_DOUBLE
    vstore2(convert_double2(upsample(bits.yw, bits.xz) >> 11) * UNIT, 0, fractions);
#else
    vstore4(convert_float4(bits >> 8) * UNIT, 0, fractions);
#endif
}

INLINE void store_own(const REAL* numbers, global REAL* out, ulong count) {
    const ulong first = get_global_id(0) * PER_BLOCK;
    for (int index = 0; index < PER_BLOCK; ++index) {
        if (first + index < count) {
            out[first + index] = numbers[index];
        }
    }
}

kernel void bits(ulong4 state, global uint* out, ulong count) {
    uint words[4];
    vstore4(own_block(state), 0, words);
    const ulong first = get_global_id(0) * 4;
    for (int index = 0; index < 4; ++index) {
        if (first + index < count) {
            out[first + index] = words[index];
        }
    }
}

// `highest` is the largest number below the range's end. Rounding could otherwise reach the end.
kernel void uniform(ulong4 state, global REAL* out, ulong count, REAL low, REAL width,
                    REAL highest) {
    REAL numbers[PER_BLOCK];
    own_fractions(state, numbers);
    for (int index = 0; index < PER_BLOCK; ++index) {
        numbers[index] = fmin(fma(numbers[index], width, low), highest);
    }
    store_own(numbers, out, count);
}

// By the Box-Muller transform.
kernel void normal(ulong4 state, global REAL* out, ulong count, REAL mean, REAL deviation) {
    REAL numbers[PER_BLOCK];
    own_fractions(state, numbers);
    for (int index = 0; index < PER_BLOCK; index += 2) {
        const REAL radius = deviation * sqrt(-2 * log(numbers[index] + UNIT));
        const REAL half_turns = 2 * numbers[index + 1];
        numbers[index] = mean + radius * cospi(half_turns);
        numbers[index + 1] = mean + radius * sinpi(half_turns);
    }
    store_own(numbers, out, count);
}
