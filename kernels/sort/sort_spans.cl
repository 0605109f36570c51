// A radix sort for devices with no warps. Each work-item has a "span" of the keys, and a pass takes
// three kernels: `count_spans` counts each span's digits, `scan_totals` turns the counts into
// places in the output, and `move_spans` moves the keys there. The table of counts has a row for
// each digit.
//
// Keys that fit in one span take only the kernel `sort_span`.
#include "digits.h"

typedef ulong Carry;
#define combine_carries(a, b) ((a) + (b))
#define empty_carry() 0UL
#include "scan_totals.h"

// Keys with their values.
typedef struct {
    global KeyBits* keys;
    global WORD* values;
} Pairs;

INLINE void count_digits(global const KeyBits* keys, ulong first, ulong end, uint pass, uint flip,
                         uint* counts) {
    for (uint digit = 0; digit < DIGITS; ++digit) {
        counts[digit] = 0;
    }
    for (ulong at = first; at < end; ++at) {
        ++counts[digit_of(keys[at], pass, flip)];
    }
}

// `places` has the next place in the output for each digit.
INLINE void move_keys(global const KeyBits* in_keys, global const WORD* in_values, Pairs out,
                      ulong first, ulong end, uint pass, uint flip, ulong* places) {
    for (ulong at = first; at < end; ++at) {
        const KeyBits key = in_keys[at];
        const ulong to = places[digit_of(key, pass, flip)]++;
        if (!ARE_POSITIONS || out.keys) {
            out.keys[to] = key;
        }
#if HAS_VALUES
        const Moved value = value_at(in_values, at);
        MOVE(((global Moved*)out.values)[to], value)
#endif
    }
}

kernel void count_spans(global const KeyBits* keys, ulong count, ulong span, uint flip, uint pass,
                        global ulong* table) {
    uint counts[DIGITS];
    count_digits(keys, SPAN_FIRST, SPAN_END, pass, flip, counts);
    for (uint digit = 0; digit < DIGITS; ++digit) {
        table[digit * get_global_size(0) + get_global_id(0)] = counts[digit];
    }
}

// With no `out_keys`, only the values are written.
kernel void move_spans(global const KeyBits* in_keys, global const WORD* in_values,
                       global KeyBits* out_keys, global WORD* out_values, ulong count, ulong span,
                       uint flip, uint pass, global const ulong* table) {
    ulong places[DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) {
        places[digit] = table[digit * get_global_size(0) + get_global_id(0)];
    }
    const Pairs out = {out_keys, out_values};
    move_keys(in_keys, in_values, out, SPAN_FIRST, SPAN_END, pass, flip, places);
}

// All passes, by one work-item. The last one writes to `out`, the one before to `spare`, and so on.
kernel void sort_span(global const KeyBits* in_keys, global const WORD* in_values,
                      global KeyBits* out_keys, global WORD* out_values, global KeyBits* spare_keys,
                      global WORD* spare_values, uint count, uint flip) {
    for (uint pass = 0; pass < PASSES; ++pass) {
        uint counts[DIGITS];
        count_digits(in_keys, 0, count, pass, flip, counts);
        ulong places[DIGITS];
        ulong next = 0;
        for (uint digit = 0; digit < DIGITS; ++digit) {
            places[digit] = next;
            next += counts[digit];
        }
        const bool is_spare = (PASSES - pass) % 2 == 0;
        const Pairs out = {is_spare ? spare_keys : out_keys, is_spare ? spare_values : out_values};
        move_keys(in_keys, in_values, out, 0, count, pass, flip, places);
        in_keys = out.keys;
        in_values = out.values;
    }
}
