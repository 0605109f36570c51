// Makes origins, and finds that of a pointer that was kept in memory, as in a struct. For that,
// a work-item has a table: first the kernel's own objects, which are *pinned*, and then the last
// few pointers that it has stored. A kernel that never reads a pointer from memory has none.
#pragma once

#include "state.cl"

static Origin kiln_origin(ulong start, ulong size, uint object) {
    const Origin origin = {start, size, 0, 0, object, 0, false};
    return origin;
}

static Origin kiln_buffer_origin(State state, ulong start, uint object, global uchar* marks,
                                 struct PointerLayout layout) {
    Origin origin = kiln_origin(start, layout.size, object);
    origin.marks = marks != 0 ? marks + layout.offset : 0;
    origin.cells = layout.cells != 0 ? state->cells + (layout.cells - 1) : 0;
    origin.shift = layout.shift;
    return origin;
}

static Origin kiln_local_origin(State state, ulong start, ulong size, uint object, ulong offset) {
    Origin origin = kiln_origin(start, size, object);
    origin.marks = state->local_marks != 0 ? state->local_marks + offset : 0;
    origin.cells =
        state->local_cells != 0 ? state->local_cells + (offset >> state->local_shift) : 0;
    origin.shift = state->local_shift;
    origin.is_local = true;
    return origin;
}

static Origin kiln_variable_origin(State state, ulong start, ulong size, uint object,
                                   ulong offset) {
    Origin origin = kiln_origin(start, size, object);
    origin.cells =
        state->variable_cells != 0 ? state->variable_cells + (offset >> state->variable_shift) : 0;
    origin.shift = state->variable_shift;
    return origin;
}

// An object may have another address in each address space.
static Origin kiln_moved_origin(Origin origin, ulong from, ulong to) {
    origin.start += to - from;
    return to != 0 || from == 0 ? origin : kiln_origin(0, 0, null_object);
}

static ulong kiln_offset(Origin origin, ulong address) { return address - origin.start; }

static void kiln_give_origin(State state, Origin origin) { state->result = origin; }
static Origin kiln_take_origin(State state) { return state->result; }

static void kiln_use_table(State state, private Known* table, uint pinned) {
    state->known = table;
    state->pinned = pinned;
    for (uint place = 0; place < pinned; ++place) {
        table[place].space = ~0UL;
    }
}

static void kiln_pin(State state, uint place, uint space, Origin origin) {
    if (state->known != 0) {
        const Known own = {~0UL, space, origin};
        state->known[place] = own;
    }
}

static uint kiln_table_size(State state) {
    return state->pinned + min(state->remembered, (uint)max_remembered);
}

// The entry that has this very pointer, else one whose object holds it; or -1. One object may start
// where another ends, and then the first is better. A buffer is also better than its slice.
static apart int kiln_find(private const Known* table, uint size, ulong address, uint space) {
    int best = -1;
    ulong best_merit = 0;
    for (uint place = 0; place < size; ++place) {
    private
        const Known* known = &table[place];
        if (known->space == space) {
            const ulong offset = address - known->origin.start;
            const ulong is_same = known->address == address;
            const ulong is_inside = offset < known->origin.size;
            const ulong merit = (is_same & (offset != known->origin.size)) << 63 | is_inside << 62 |
                                is_same << 61 | known->origin.size >> 3;
            if ((is_same || is_inside) && merit > best_merit) {
                best = place;
                best_merit = merit;
            }
        }
    }
    return best;
}

static void kiln_remember(State state, ulong address, uint space, Origin origin) {
    if (state->known == 0 || origin.object < first_own_object) {
        return;
    }
    const int place = kiln_find(state->known, kiln_table_size(state), address, space);
private
    const Known* known = &state->known[max(place, 0)];
    if (place < 0 || known->address != address || known->origin.start != origin.start ||
        known->origin.size != origin.size) {
        const Known own = {address, space, origin};
        state->known[state->pinned + state->remembered++ % max_remembered] = own;
    }
}

// Of a pointer that isn't found, all that can be said is whether it is near null.
static Origin kiln_recall(State state, ulong address, uint space, bool may_be_zero) {
    const int place = kiln_find(state->known, kiln_table_size(state), address, space);
    const ulong lowest = may_be_zero ? 0 : 4096;
    return place >= 0 ? state->known[place].origin
                      : kiln_origin(lowest, ~lowest - 1, unknown_object);
}
