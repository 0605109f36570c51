// What each work-item of a checked kernel carries along, and how it reports a finding.
//
// A function that is `apart` is really called, which keeps a kernel with a thousand accesses small.
// None of those takes the state, so that can stay in registers. Until there is a finding, none
// makes a volatile or atomic access either. NVIDIA's compiler lets the rest of the warp run on
// during such a call, which may overwrite the registers that the warp shares with the caller.
#pragma once

#include "layout.h"

#define apart __attribute__((noinline))

// The object that a pointer was made from.
typedef struct {
    ulong start, size;
    // Its shadows, or null; see written.cl and races.cl.
    global uchar* marks;
    global ulong* cells;
    uint object;
    ushort shift, is_local;
} Origin;

// See pointers.cl.
typedef struct {
    ulong address, space;
    Origin origin;
} Known;

typedef struct {
    global struct Report* report;
    // See LaunchLayout.
    ulong width, height, first_item;
    // A bit for each tally that has counted this work-item.
    ulong counted;
    // That of the pointer that a function has just returned.
    Origin result;

    // See races.cl.
    ulong stamp, local_stamp, synced;
    global ulong* own_cell;
    global ulong* cells;
    ulong plane, zero;
    global ulong* variable_cells;
    uint variable_shift, local_shift;

    // See groups.cl.
    global uint* slot;
    global uchar* local_marks;
    global ulong* local_cells;
    uint votes, skips_barrier;

    // See pointers.cl.
private
    Known* known;
    uint pinned, remembered;
} ItemState;

#define State                                                                                      \
private                                                                                            \
    ItemState*

static ulong kiln_item(State state) {
    return get_global_id(0) + state->width * (get_global_id(1) + state->height * get_global_id(2)) -
           state->first_item;
}

// Returns `counted`, with the finding's bit.
static apart ulong kiln_tally(global struct Report* report, ulong counted, uint key, ulong item,
                              ulong at, ulong size, uint object, uint bytes) {
    for (uint place = 0; place < max_findings; ++place) {
        volatile global struct Tally* tally = &report->summary.tallies[place];
        uint owner = tally->key;
        if (owner == 0) {
            owner = atomic_cmpxchg(&tally->key, 0, key);
        }
        if (owner != 0 && owner != key) {
            continue;
        }
        if ((counted >> place & 1) == 0) {
            atomic_inc(&tally->items);
            const uint rank = ~(uint)min(item, 0xfffffffeUL);
            if (tally->first < rank && atomic_max(&tally->first, rank) < rank &&
                tally->first == rank) {
                const struct Sighting own = {item, at, size, object, bytes};
                report->sightings[place][atomic_inc(&tally->sightings) % max_sightings] = own;
            }
        }
        return counted | 1UL << place;
    }
    report->summary.has_more = 1;
    return counted;
}

static void kiln_report(State state, uint site, uint problem, ulong at, ulong size, uint object,
                        uint bytes) {
    const uint part = problem == problem_pixel ? 0 : object << key_object_shift;
    const uint key = site << key_site_shift | part % (1 << key_site_shift) | problem;
    state->counted =
        kiln_tally(state->report, state->counted, key, kiln_item(state), at, size, object, bytes);
}
