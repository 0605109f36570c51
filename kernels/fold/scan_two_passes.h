// The second pass of a scan. The first is the kernel `totals`, whose results the host has scanned
// into each span's prefix, its "carry". Here each warp scans its span, starting from that.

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

// `carries[0]` is not read: the first span starts from the start value.
INLINE void scan_span(global const Input* in, ulong count, uint rounds, global const T* carries,
                      global T* out, uint has_start, T start, bool inclusive) {
    // The last span goes first, since the first pass has left the input's end in the cache.
    const ulong span = (get_global_size(0) - 1 - get_global_id(0)) / KILN_WARP_SIZE;
    ulong first = span * rounds * CHUNK;
    const ulong end = min(first + rounds * CHUNK, count);
    T carry = has_start ? start : padding();
    if (span != 0 && first < end) {
        carry = carries[span];
    }
    const bool are_aligned = is_aligned(in, sizeof(uint4)) && is_aligned(out, sizeof(uint4));
    for (; first + CHUNK <= end && are_aligned; first += CHUNK) {
        carry = scan_chunk(in, out, first, end, /*whole=*/true, carry, inclusive);
    }
    for (; first < end; first += CHUNK) {
        carry = scan_chunk(in, out, first, end, /*whole=*/false, carry, inclusive);
    }
    if (span == 0 && kiln_lane() == 0) {
        open_scan(out, inclusive, has_start);
    }
}

kernel void inclusive_scan(global const Input* in, ulong count, uint rounds,
                           global const T* carries, global T* out, uint has_start, START start) {
    scan_span(in, count, rounds, carries, out, has_start, start, /*inclusive=*/true);
}

kernel void exclusive_scan(global const Input* in, ulong count, uint rounds,
                           global const T* carries, global T* out, uint has_start, START start) {
    scan_span(in, count, rounds, carries, out, has_start, start, /*inclusive=*/false);
}
