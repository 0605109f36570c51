// A scan that reads its input once, by decoupled look-back. It needs warps of 32 work-items and a T
// of at most four bytes.
//
// A work-group scans one "tile", which is a chunk for each of its warps. It publishes the tile's
// total in global memory, and looks back at the totals of earlier tiles to learn its prefix. To
// keep that short, 32 tiles make a "band", whose last tile publishes the band's total too. So the
// prefix of tile 70 combines bands 0 and 1, and tiles 64 to 69.
//
// Work-groups take their tiles from a counter as they start, so one only ever waits for another
// that is running. Totals are combined in a fixed order, so timing doesn't change the result.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define WARPS (GROUP / KILN_WARP_SIZE)
#define BAND KILN_WARP_SIZE

// A "note" is a published total: its kind in the high half of a ulong and its value in the low
// half, so that both arrive together. OWN_TOTAL is that of one tile or band, and TOTAL_SO_FAR
// includes all that precedes it. Notes start as zeros.
enum { NOTHING_YET, OWN_TOTAL, TOTAL_SO_FAR };
typedef volatile global ulong* Notes;

INLINE ulong note_of(uint kind, T value) {
    Words parts;
    parts.words[0] = 0;
    parts.value = value;
    return upsample(kind, parts.words[0]);
}

INLINE T value_of(ulong note) {
    Words parts;
    parts.words[0] = (uint)note;
    return parts.value;
}

// Reads the notes of the 32 bands before `band`, one in each lane and the nearest in the last.
// Those before the first band are taken to be known, and empty.
INLINE ulong read_band(Notes bands, uint band) {
    const uint place = band + kiln_lane();
    return place < BAND ? note_of(TOTAL_SO_FAR, padding()) : bands[place - BAND];
}

// The prefix of a band: the nearest TOTAL_SO_FAR, combined with each OWN_TOTAL after it. Bands are
// combined strictly one by one, so the result is the same whichever TOTAL_SO_FAR is found.
INLINE T before_band(Notes bands, uint band, ulong note) {
    uint known = kiln_ballot(note >> 32 == TOTAL_SO_FAR);
    // Compared as numbers, the masks tell whether a missing note is nearer than every TOTAL_SO_FAR.
    while (known <= kiln_ballot(note == NOTHING_YET)) {
        note = read_band(bands, band);
        known = kiln_ballot(note >> 32 == TOTAL_SO_FAR);
    }
    uint lane = BAND - 1 - clz(known);
    T before = from_lane(value_of(note), lane);
    for (++lane; lane < BAND; ++lane) {
        before = combine(before, from_lane(value_of(note), lane));
    }
    return before;
}

// Publishes the tile's total, and returns its prefix. One warp of the work-group calls this.
INLINE T before_tile(Notes tiles, Notes bands, uint tile, T total) {
    const uint lane = kiln_lane();
    const uint place = tile % BAND;
    const uint band = tile / BAND;
    if (lane == 0) {
        atom_xchg(&tiles[tile], note_of(OWN_TOTAL, total));
    }
    const ulong band_note = read_band(bands, band);
    ulong note = lane < place ? NOTHING_YET : note_of(OWN_TOTAL, lane == place ? total : padding());
    while (note == NOTHING_YET) {
        note = tiles[tile - place + lane];
    }
    const T through = scan_warp(value_of(note));
    const bool ends_band = place == BAND - 1 && lane == place;
    if (ends_band) {
        atom_xchg(&bands[band], note_of(OWN_TOTAL, through));
    }
    const T before = before_band(bands, band, band_note);
    if (ends_band) {
        atom_xchg(&bands[band], note_of(TOTAL_SO_FAR, combine(before, through)));
    }
    const T lower = from_lane(through, place - 1);
    return place == 0 ? before : combine(before, lower);
}

// `board` is the global memory that the work-groups share: the counter of tiles taken, a note for
// each tile, and a note for each band.
INLINE void scan_tile(global const Input* in, ulong count, Notes board, global T* out, uint tile,
                      T start, bool whole, bool inclusive, local T* warps) {
    const uint lane = kiln_lane();
    const uint warp = get_local_id(0) / KILN_WARP_SIZE;
    const ulong first = ((ulong)tile * WARPS + warp) * CHUNK;
    Pack packs[ROWS];
    load_chunk(in, first, count, whole, packs);
    // The start value goes into the very first chunk, so that the look-back needn't know of it.
    T total = first == 0 ? start : padding();
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
        total = scan_row(&packs[row], total, inclusive);
    }
    if (lane == 0) {
        warps[warp] = total;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (warp == 0) {
        const T through = scan_warp(lane < WARPS ? warps[lane] : padding());
        const T lower = from_lane(through, lane - 1);
        const T before = before_tile(board + 1, board + 1 + get_num_groups(0), tile,
                                     from_lane(through, WARPS - 1));
        if (lane < WARPS) {
            warps[lane] = lane == 0 ? before : combine(before, lower);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const T before = warps[warp];
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
#pragma unroll
        for (int item = 0; item < PACK; ++item) {
            packs[row].items[item] = combine(before, packs[row].items[item]);
        }
    }
    store_chunk(packs, out, first, count, whole);
}

INLINE void scan_next_tile(global const Input* in, ulong count, Notes board, global T* out,
                           uint has_start, T start, bool inclusive, local uint* drawn,
                           local T* warps) {
    if (get_local_id(0) == 0) {
        *drawn = atomic_inc((volatile global uint*)board);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint tile = *drawn;
    const T before_all = has_start ? start : padding();
    const bool is_full = (tile + 1UL) * WARPS * CHUNK <= count;
    if (is_full && is_aligned(in, sizeof(uint4)) && is_aligned(out, sizeof(uint4))) {
        scan_tile(in, count, board, out, tile, before_all, /*whole=*/true, inclusive, warps);
    } else {
        scan_tile(in, count, board, out, tile, before_all, /*whole=*/false, inclusive, warps);
    }
    if (tile == 0 && get_local_id(0) == 0) {
        open_scan(out, inclusive, has_start);
    }
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
inclusive_scan(global const Input* in, ulong count, Notes board, global T* out, uint has_start,
               START start) {
    local uint drawn;
    local T warps[WARPS];
    scan_next_tile(in, count, board, out, has_start, start, /*inclusive=*/true, &drawn, warps);
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
exclusive_scan(global const Input* in, ulong count, Notes board, global T* out, uint has_start,
               START start) {
    local uint drawn;
    local T warps[WARPS];
    scan_next_tile(in, count, board, out, has_start, start, /*inclusive=*/false, &drawn, warps);
}
