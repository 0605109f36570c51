// Finds each warp's carry within one kernel, by decoupled look-back. It needs warps of 32
// work-items. carry_passes.hpp says what a carry is, and warp_scan.h what must be defined for one.
//
// A work-group handles one "tile" of the input. It publishes the tile's total in global memory, and
// looks back at the totals of earlier tiles. To keep that short, 32 tiles make a "band", whose last
// tile publishes the band's total too. So the carry of tile 70 combines bands 0 and 1, and tiles 64
// to 69.
//
// Work-groups take their tiles from a counter as they start, so one only ever waits for another
// that is running. Totals are combined in a fixed order, so timing doesn't change the result.
#pragma once

#include "warp_scan.h"

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define WARPS (KILN_GROUP / KILN_WARP_SIZE)
#define BAND KILN_WARP_SIZE

// The "board" is the global memory that the work-groups share: the counter of tiles taken, a note
// for each tile, and a note for each band. It starts as zeros. A single tile needs none.
typedef volatile global ulong* LookBackBoard;

// A "note" is a published total. OWN_TOTAL is that of one tile or band, and TOTAL_SO_FAR includes
// all that precedes it. On the board, each word of the value shares a ulong with the note's kind,
// so that the two arrive together.
enum { NOTHING_YET, OWN_TOTAL, TOTAL_SO_FAR };
typedef struct {
    uint kind;
    Carry value;
} LookBackNote;

INLINE void publish_note(LookBackBoard notes, uint index, uint kind, Carry value) {
    CarryWords parts;
    parts.words[CARRY_WORDS - 1] = 0;
    parts.value = value;
#pragma unroll
    for (uint word = 0; word < CARRY_WORDS; ++word) {
        atom_xchg(&notes[index * CARRY_WORDS + word], upsample(kind, parts.words[word]));
    }
}

// A note that has only partly arrived is NOTHING_YET.
INLINE LookBackNote read_note(LookBackBoard notes, uint index) {
    CarryWords parts;
    uint kind = OWN_TOTAL | TOTAL_SO_FAR;
#pragma unroll
    for (uint word = 0; word < CARRY_WORDS; ++word) {
        const ulong both = notes[index * CARRY_WORDS + word];
        parts.words[word] = (uint)both;
        kind &= (uint)(both >> 32);
    }
    const LookBackNote note = {kind, parts.value};
    return note;
}

// Reads the notes of the 32 bands before `band`, one in each lane and the nearest in the last.
// Those before the first band are taken to be known, and empty.
INLINE LookBackNote read_bands(LookBackBoard bands, uint band) {
    const uint place = band + kiln_lane();
    LookBackNote note = {TOTAL_SO_FAR, empty_carry()};
    if (place >= BAND) {
        note = read_note(bands, place - BAND);
    }
    return note;
}

// The carry of a band: the nearest TOTAL_SO_FAR, combined with each OWN_TOTAL after it. Bands are
// combined strictly one by one, so the result is the same whichever TOTAL_SO_FAR is found.
INLINE Carry before_band(LookBackBoard bands, uint band, LookBackNote note) {
    uint known = kiln_ballot(note.kind == TOTAL_SO_FAR);
    // Compared as numbers, the masks tell whether a missing note is nearer than every TOTAL_SO_FAR.
    while (known <= kiln_ballot(note.kind == NOTHING_YET)) {
        note = read_bands(bands, band);
        known = kiln_ballot(note.kind == TOTAL_SO_FAR);
    }
    uint lane = BAND - 1 - clz(known);
    Carry before = from_lane(note.value, lane);
    for (++lane; lane < BAND; ++lane) {
        before = combine_carries(before, from_lane(note.value, lane));
    }
    return before;
}

// Publishes the tile's total, and returns its carry. One warp of the work-group calls this.
INLINE Carry before_tile(LookBackBoard board, uint tile, Carry total) {
    const LookBackBoard tiles = board + 1;
    const LookBackBoard bands = tiles + get_num_groups(0) * CARRY_WORDS;
    const uint lane = kiln_lane();
    const uint place = tile % BAND;
    const uint band = tile / BAND;
    if (lane == 0) {
        publish_note(tiles, tile, OWN_TOTAL, total);
    }
    const LookBackNote band_note = read_bands(bands, band);
    LookBackNote note = {lane < place ? NOTHING_YET : OWN_TOTAL, empty_carry()};
    if (lane == place) {
        note.value = total;
    }
    while (note.kind == NOTHING_YET) {
        note = read_note(tiles, tile - place + lane);
    }
    const Carry through = scan_warp(note.value);
    const bool ends_band = place == BAND - 1 && lane == place;
    if (ends_band) {
        publish_note(bands, band, OWN_TOTAL, through);
    }
    const Carry before = before_band(bands, band, band_note);
    if (ends_band) {
        publish_note(bands, band, TOTAL_SO_FAR, combine_carries(before, through));
    }
    const Carry lower = from_lane(through, place - 1);
    return place == 0 ? before : combine_carries(before, lower);
}

// The work-group's tile. This has a barrier.
INLINE uint draw_tile(LookBackBoard board, local uint* drawn) {
    if (get_local_id(0) == 0) {
        *drawn = get_num_groups(0) == 1 ? 0 : atomic_inc((volatile global uint*)board);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return *drawn;
}

// Takes the total of the warp's part of the tile from its last lane, and returns the warp's carry.
// This has barriers, and `warps` has room for a value of each warp.
INLINE Carry before_warp(LookBackBoard board, uint tile, Carry total, local Carry* warps) {
    const uint lane = kiln_lane();
    const uint warp = get_local_id(0) / KILN_WARP_SIZE;
    if (lane == KILN_WARP_SIZE - 1) {
        warps[warp] = total;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (warp == 0) {
        Carry own = empty_carry();
        if (lane < WARPS) {
            own = warps[lane];
        }
        const Carry through = scan_warp(own);
        const Carry lower = from_lane(through, lane - 1);
        Carry before = empty_carry();
        if (get_num_groups(0) != 1) {
            before = before_tile(board, tile, from_lane(through, WARPS - 1));
        }
        if (lane < WARPS) {
            warps[lane] = lane == 0 ? before : combine_carries(before, lower);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return warps[warp];
}
