// The second pass of a scan. The totals of the spans have been scanned, and tell each where to
// start.

INLINE T scan_chunk(global const Input* in, global T* out, ulong first, ulong end, bool whole,
                    T carry, bool inclusive) {
    Pack packs[ROWS];
    load_chunk(in, first, end, whole, packs);
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        carry = scan_row(&packs[row], carry, inclusive);
    }
    store_chunk(packs, out, first, end, whole);
    return carry;
}

// `carries` has what precedes each span after the first.
INLINE void scan_span(global const Input* in, ulong count, uint rounds, global const T* carries,
                      global T* out, uint has_start, T start, bool inclusive) {
    // Backwards, since the end of the input is still in the cache.
    const ulong span = (get_global_size(0) - 1 - get_global_id(0)) / KILN_WARP_SIZE;
    ulong first = span * rounds * CHUNK;
    const ulong end = min(first + rounds * CHUNK, count);
    T carry = has_start ? start : padding();
    if (span != 0 && first < end) {
        carry = carries[span];
    }
    const bool are_aligned = is_aligned(in, sizeof(uint4)) && is_aligned(out, sizeof(uint4));
    for (; first + CHUNK <= end && are_aligned; first += CHUNK) {
        carry = scan_chunk(in, out, first, end, true, carry, inclusive);
    }
    for (; first < end; first += CHUNK) {
        carry = scan_chunk(in, out, first, end, false, carry, inclusive);
    }
    if (span == 0 && kiln_lane() == 0) {
        open_scan(out, inclusive, has_start);
    }
}

kernel void inclusive_scan(global const Input* in, ulong count, uint rounds,
                           global const T* carries, global T* out, uint has_start, START start) {
    scan_span(in, count, rounds, carries, out, has_start, start, true);
}

kernel void exclusive_scan(global const Input* in, ulong count, uint rounds,
                           global const T* carries, global T* out, uint has_start, START start) {
    scan_span(in, count, rounds, carries, out, has_start, start, false);
}
