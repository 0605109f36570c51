// Counts the values of a formula in bins. A work-group counts in local memory if it is given some,
// and at its end adds that to the result. layout.hpp explains rows and tiles.
#include "formula.h"

#if KILN_IS_FLOATING
// `scale` is the number of bins for each unit.
typedef struct {
    KilnResult low;
    KilnResult high;
    KilnResult scale;
} Binning;

INLINE bool is_inside(const Binning* binning, KilnResult x) {
    return x >= binning->low && x < binning->high;
}

INLINE bool needs_wide_product(const Binning* binning) { return false; }

INLINE uint bin_of(const Binning* binning, uint bins, KilnResult x, bool is_wide) {
    // Rounding may reach the end.
    return min((uint)((x - binning->low) * binning->scale), bins - 1);
}
#else
// The bins for each unit are a number with a `whole` part and 128 bits of fraction. That is rounded
// up, and long enough for each product's whole part to be exact. `first` and `last` are the ends of
// the range, as far as the elements' type has them.
typedef struct {
    ulong low;
    ulong first;
    ulong last;
    ulong whole;
    ulong fraction;
    ulong more_fraction;
    // Whether the range has more than 2^32 values. If not, `fraction` alone is long enough.
    ulong is_wide;
} Binning;

INLINE bool is_inside(const Binning* binning, KilnResult x) {
    return x >= (KilnResult)binning->first && x <= (KilnResult)binning->last;
}

INLINE bool needs_wide_product(const Binning* binning) { return binning->is_wide; }

INLINE uint bin_of(const Binning* binning, uint bins, KilnResult x, bool is_wide) {
    if (is_wide) {
        const ulong offset = (ulong)x - binning->low;
        const ulong middle = offset * binning->fraction;
        const bool carries = middle + mul_hi(offset, binning->more_fraction) < middle;
        return mul_hi(offset, binning->fraction) + carries;
    }
    const uint offset = (uint)x - (uint)binning->low;
    const ulong upper =
        (ulong)offset * (uint)(binning->fraction >> 32) + mul_hi(offset, (uint)binning->fraction);
    return offset * (uint)binning->whole + (uint)(upper >> 32);
}
#endif

// Where the counts go. Each in `result` has one or two `words`.
typedef struct {
    local uint* own;
    global uint* result;
    uint bins;
    uint words;
} Counters;

// Not every device has atomics of 64 bits, so this carries by hand.
INLINE void add_to_result(const Counters* counters, uint bin, uint count) {
    global uint* const low = counters->result + (ulong)bin * counters->words;
    if (counters->words == 1) {
        atomic_add(low, count);
    } else if (atomic_add(low, count) + count < count) {
        atomic_inc(low + 1);
    }
}

INLINE void increment(local uint* counter) {
#if KILN_GROUP == 1
    ++*counter;
#else
    atomic_inc(counter);
#endif
}

// Bytes are tallied by value, and only binned at the end. Each value has KILN_COPIES counters, so
// that the lanes of a warp never meet in a bank.
#define TALLIES (256 * KILN_COPIES)
INLINE uint tally_of(KilnResult x) {
#if KILN_COPIES != 0
    return (uchar)x * KILN_COPIES + (uint)get_local_id(0) % KILN_COPIES;
#else
    return 0;
#endif
}

INLINE void count_value(const Counters* counters, const Binning* binning, KilnResult x,
                        bool is_local, bool is_wide) {
    if (is_local && KILN_COPIES != 0) {
        increment(&counters->own[tally_of(x)]);
    } else if (is_inside(binning, x)) {
        const uint bin = bin_of(binning, counters->bins, x, is_wide);
        if (is_local) {
            increment(&counters->own[bin]);
        } else {
            add_to_result(counters, bin, 1);
        }
    }
}

#define ROW (KILN_GROUP * KILN_PACK)
#define TILE (KILN_ROWS * ROW)

// Counts the work-group's part, which is whole tiles except at the input's end.
INLINE void count_part(const KilnInputs* inputs, ulong first, ulong end, const Counters* counters,
                       const Binning* binning, bool is_local, bool is_wide) {
    for (; first + TILE <= end && kiln_can_load_words(inputs) && !is_wide; first += TILE) {
        KilnResult values[KILN_ROWS * KILN_PACK];
#pragma unroll
        for (uint row = 0; row < KILN_ROWS; ++row) {
            kiln_evaluate_pack(inputs, first + row * ROW + get_local_id(0) * KILN_PACK,
                               /*in_words=*/true, values + row * KILN_PACK);
        }
#pragma unroll
        for (uint item = 0; item < KILN_ROWS * KILN_PACK; ++item) {
            count_value(counters, binning, values[item], is_local, is_wide);
        }
    }
    enum { BATCH = 4 };
    for (ulong at = first + get_local_id(0); at < end; at += BATCH * KILN_GROUP) {
        KilnResult values[BATCH];
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            values[item] = kiln_evaluate_at(inputs, min(at + item * KILN_GROUP, end - 1));
        }
#pragma unroll
        for (uint item = 0; item < BATCH; ++item) {
            if (at + item * KILN_GROUP < end) {
                count_value(counters, binning, values[item], is_local, is_wide);
            }
        }
    }
}

INLINE void await_group(void) {
#if KILN_GROUP > 1
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

#define HISTOGRAM_PARAMETERS                                                                       \
    ulong count, ulong part, Binning binning, global uint *result, uint bins, uint words,          \
        local uint *own KILN_INPUT_PARAMETERS

#define COUNT_PART(is_local)                                                                       \
    const KilnInputs inputs = KILN_GIVEN_INPUTS;                                                   \
    const ulong first = get_group_id(0) * part;                                                    \
    const ulong end = min(first + part, count);                                                    \
    if (KILN_COPIES == 0 && needs_wide_product(&binning)) {                                        \
        count_part(&inputs, first, end, &counters, &binning, is_local, /*is_wide=*/true);          \
    } else {                                                                                       \
        count_part(&inputs, first, end, &counters, &binning, is_local, /*is_wide=*/false);         \
    }

__attribute__((reqd_work_group_size(KILN_GROUP, 1, 1))) kernel void
count_locally(HISTOGRAM_PARAMETERS) {
    const Counters counters = {own, result, bins, words};
    const uint own_bins = KILN_COPIES == 0 || bins < 256 ? bins : 0;
    for (uint index = get_local_id(0); index < TALLIES + own_bins; index += KILN_GROUP) {
        own[index] = 0;
    }
    await_group();
    COUNT_PART(/*is_local=*/true)
    await_group();
#if KILN_COPIES != 0
    for (uint value = get_local_id(0); value < 256; value += KILN_GROUP) {
        uint total = 0;
        for (uint copy = 0; copy < KILN_COPIES; ++copy) {
            total += own[value * KILN_COPIES + (value + copy) % KILN_COPIES];
        }
        const KilnResult x = (KilnResult)value;
        if (total != 0 && is_inside(&binning, x)) {
            const uint bin = bin_of(&binning, bins, x, needs_wide_product(&binning));
            // Values that share a bin are added up here, since atomics on one global address are
            // slow.
            if (own_bins != 0) {
                atomic_add(&own[TALLIES + bin], total);
            } else {
                add_to_result(&counters, bin, total);
            }
        }
    }
    await_group();
#endif
    for (uint bin = get_local_id(0); bin < own_bins; bin += KILN_GROUP) {
        if (own[TALLIES + bin] != 0) {
            add_to_result(&counters, bin, own[TALLIES + bin]);
        }
    }
}

__attribute__((reqd_work_group_size(KILN_GROUP, 1, 1))) kernel void
count_globally(HISTOGRAM_PARAMETERS) {
    const Counters counters = {own, result, bins, words};
    COUNT_PART(/*is_local=*/false)
}
