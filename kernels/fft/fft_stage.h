// Defines the function of one STAGE of a ROUND; fft_round.h includes this once for each stage. The
// stages before it have made transforms of SPAN elements, and each butterfly here combines RADIX of
// those. OWN(name) appends N to a name: in stage 2, OWN(HIGH_) is HIGH_2.
#define OWN(name) JOIN(name, STAGE)

#if STAGE < STAGES

#define HIGH OWN(HIGH_)
#define LOW OWN(LOW_)
#define SPAN OWN(SPAN_)
#define RADIX (HIGH * LOW)
#define BUTTERFLIES (LENGTH / RADIX)
// The butterflies that one work-item does.
#define TURNS ((BUTTERFLIES + ITEMS - 1) / ITEMS)
#define IS_FIRST (STAGE == 0)
#define IS_LAST (STAGE == STAGES - 1)
#define FROM_LOCAL (!IS_FIRST || READS_LOCAL)
#define TO_LOCAL (!IS_LAST || WRITES_LOCAL)

#ifndef HAS_BUTTERFLIES
constant REAL OWN(roots_)[2 * RADIX] = {OWN(ROOTS_)};

INLINE Complex OWN(root_)(uint index) {
    return (Complex)(OWN(roots_)[2 * index], OWN(roots_)[2 * index + 1]);
}

#define SMALL HIGH
#define SMALL_NAME OWN(high_dft_)
#include "fft_small.h"
#define SMALL LOW
#define SMALL_NAME OWN(low_dft_)
#include "fft_small.h"

// The DFT of RADIX values, as LOW DFTs of HIGH values and then HIGH of LOW. It leaves frequency f
// at the index f % HIGH * LOW + f / HIGH.
INLINE void OWN(butterfly_)(Complex* values) {
#pragma unroll
    for (uint low = 0; low < LOW; ++low) {
        OWN(high_dft_)(values + low, LOW);
    }
#pragma unroll
    for (uint high = 0; high < HIGH; ++high) {
#pragma unroll
        for (uint low = 1; low < LOW; ++low) {
            Complex* const value = values + high * LOW + low;
            if (4 * high * low == RADIX) {
                *value = times_minus_i(*value);
            } else if (high != 0) {
                *value = times(*value, OWN(root_)(high * low));
            }
        }
        OWN(low_dft_)(values + high * LOW, 1);
    }
}

// Multiplies a butterfly's inputs by their twiddle factors. Each factor is the product of a high
// and a low one, so that only HIGH + LOW of them need be fetched.
INLINE void OWN(twiddle_)(const Pass* pass, ulong transform, uint butterfly, Complex* values) {
    global const Complex* const table = pass->twiddles + OWN(TWIDDLES_) + butterfly % SPAN;
    // After the first stage, the factor for `low` = 0 is 1, and the table leaves it out.
    const uint first_low = IS_FIRST ? 0 : 1;
    Complex lows[LOW];
#pragma unroll
    for (uint low = first_low; low < LOW; ++low) {
        lows[low] = IS_FIRST ? pass_twiddle(transform, butterfly + low * BUTTERFLIES)
                             : table[(low - 1) * SPAN];
        values[low] = times(values[low], lows[low]);
    }
#pragma unroll
    for (uint high = 1; high < HIGH; ++high) {
        const Complex factor = IS_FIRST ? pass_twiddle(transform, high * LOW * BUTTERFLIES)
                                        : table[(LOW + high - 2) * SPAN];
#pragma unroll
        for (uint low = 0; low < LOW; ++low) {
            Complex* const value = values + high * LOW + low;
            *value = times(*value, low < first_low ? factor : times(factor, lows[low]));
        }
    }
}
#endif

INLINE void OWN(ROUND)(const Pass* pass) {
    // Neighbouring work-items should touch neighbouring addresses of global memory. Where
    // transforms are interleaved there, they go across the transforms rather than along one.
    const bool across = (FROM_LOCAL ? 1 : IN_STRIDE) * (TO_LOCAL ? 1 : OUT_STRIDE) > 1;
    const uint id = get_local_id(0);
    const uint slot = across ? id % TRANSFORMS : id / ITEMS;
    const uint item = across ? id / TRANSFORMS : id % ITEMS;
    // In the last work-group, spare work-items repeat the last transform and store nothing.
    const ulong wanted = get_group_id(0) * TRANSFORMS + slot;
    const ulong transform = min(wanted, pass->transforms - 1);
#if !FROM_LOCAL && !TO_LOCAL
    // With no barrier to come, an idle item may not even read what another will overwrite.
    if (wanted != transform) {
        return;
    }
#endif
    // A spare item's own slot stays unwritten. If it filled that, PoCL 7 would get a middle stage
    // wrong.
    local Complex* const between = pass->between + (slot - (uint)(wanted - transform)) * PITCH;

    Complex values[TURNS][RADIX];
#pragma unroll
    for (uint turn = 0; turn < TURNS; ++turn) {
        const uint butterfly = min(item + turn * ITEMS, (uint)BUTTERFLIES - 1);
#pragma unroll
        for (uint index = 0; index < RADIX; ++index) {
#if !FROM_LOCAL
            values[turn][index] =
                load_input(pass, transform, butterfly + index * BUTTERFLIES, index * BUTTERFLIES);
#elif BUTTERFLIES % (HIGH_0 * LOW_0) == 0
            values[turn][index] = between[padded(butterfly) + index * padded(BUTTERFLIES)];
#else
            values[turn][index] = between[padded(butterfly + index * BUTTERFLIES)];
#endif
        }
    }
#if FROM_LOCAL && TO_LOCAL
    barrier(CLK_LOCAL_MEM_FENCE);
#endif

#pragma unroll
    for (uint turn = 0; turn < TURNS; ++turn) {
        const uint butterfly = item + turn * ITEMS;
        if (butterfly < BUTTERFLIES && wanted == transform) {
#if !IS_FIRST || OUT_STRIDE > INNER
            OWN(twiddle_)(pass, transform, butterfly, values[turn]);
#endif
            OWN(butterfly_)(values[turn]);
            const uint first = butterfly / SPAN * SPAN * RADIX + butterfly % SPAN;
#pragma unroll
            for (uint index = 0; index < RADIX; ++index) {
                const Complex value = values[turn][index % HIGH * LOW + index / HIGH];
#if !TO_LOCAL
                store_output(pass, transform, first + index * SPAN, value);
#elif IS_LAST && FILTERS
                between[padded(first) + index * padded(SPAN)] =
                    conjugate(times(value, pass->filter[first + index * SPAN]));
#else
                between[padded(first) + index * padded(SPAN)] = value;
#endif
            }
        }
    }
#if TO_LOCAL
    // In place, the last stage overwrites what the first one read.
    barrier(FROM_LOCAL ? CLK_LOCAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

#else

INLINE void OWN(ROUND)(const Pass* pass) {}

#endif

#undef STAGE
