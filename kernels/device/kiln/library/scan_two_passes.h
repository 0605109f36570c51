// The second pass of a scan. The totals of the spans have been scanned, and tell each where to
// start.

INLINE T scan_chunk(global const T* in, global T* out, ulong first, ulong end, bool whole, T carry,
                    bool inclusive) {
    Pack packs[ROWS];
    load_chunk(in, first, end, whole, packs);
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        carry = scan_row(&packs[row], carry, inclusive);
    }
    store_chunk(packs, out, first, end, whole);
    return carry;
}

// `starts` has what precedes each span, or is null if there is only one.
INLINE void scan_span(global const T* in, ulong count, uint rounds, global const T* starts,
                      global T* out, bool inclusive) {
    // Backwards, since the end of the input is still in the cache.
    const ulong span = (get_global_size(0) - 1 - get_global_id(0)) / KILN_WARP_SIZE;
    ulong first = span * rounds * CHUNK;
    const ulong end = min(first + rounds * CHUNK, count);
    T carry = starts != 0 && first < end ? starts[span] : identity();
    const bool are_aligned = is_aligned(in, sizeof(uint4)) && is_aligned(out, sizeof(uint4));
    for (; first + CHUNK <= end && are_aligned; first += CHUNK) {
        carry = scan_chunk(in, out, first, end, true, carry, inclusive);
    }
    for (; first < end; first += CHUNK) {
        carry = scan_chunk(in, out, first, end, false, carry, inclusive);
    }
}

kernel void inclusive_scan(global const T* in, ulong count, uint rounds, global const T* starts,
                           global T* out) {
    scan_span(in, count, rounds, starts, out, true);
}

kernel void exclusive_scan(global const T* in, ulong count, uint rounds, global const T* starts,
                           global T* out) {
    scan_span(in, count, rounds, starts, out, false);
}
