// What the work-items of a group do together. All of them call each of these; see lockstep.hpp.
//
// The shadows of local memory wouldn't fit beside it, and a range may have millions of groups. So a
// group borrows a slot of the scratch memory while it runs. Its header is a lock and two ballots.
#pragma once

#include "races.cl"

#define both_fences (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

static uint kiln_item_in_group(void) {
    return get_local_id(0) +
           get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}
static uint kiln_items_in_group(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}
static ulong kiln_group(void) {
    return get_group_id(0) +
           get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2));
}

static void kiln_take_slot(State state, global uchar* scratch, struct LaunchLayout layout,
                           bool has_marks, bool has_cells) {
    const ulong slot = (uint)kiln_group() % (uint)layout.slots;
    const ulong cells = layout.local_bytes >> state->local_shift;
    state->slot = (global uint*)(scratch + slot * slot_header_size);
    if (kiln_item_in_group() == 0) {
        while (atomic_cmpxchg(state->slot, 0, 1) != 0) {
        }
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        state->slot[1] = state->slot[2] = state->slot[3] = state->slot[4] = 0;
    }
    barrier(both_fences);
    if (has_marks) {
        state->local_marks = scratch + layout.slots * slot_header_size + slot * layout.local_bytes;
        for (uint at = kiln_item_in_group(); at < layout.local_bytes / 4;
             at += kiln_items_in_group()) {
            ((global uint*)state->local_marks)[at] = 0;
        }
    }
    if (has_cells) {
        global ulong* own = state->cells + layout.slot_cells + slot * cells;
        state->local_cells = own;
        for (uint at = kiln_item_in_group(); at < cells; at += kiln_items_in_group()) {
            own[at] = own[at + layout.plane] = own[at + 2 * layout.plane] = 0;
        }
    }
    barrier(both_fences);
}

static void kiln_return_slot(State state) {
    barrier(both_fences);
    if (kiln_item_in_group() == 0) {
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_xchg(state->slot, 0);
    }
}

enum { some_are_away = 1, some_are_here = 2 };

// A ballot has a box for each answer, which gets the vote's number, so none needs emptying. While
// a slow work-item reads one ballot, a quick one fills in the other.
static uint kiln_vote(State state, bool is_here) {
    const uint number = ++state->votes;
    global uint* ballot = state->slot + 1 + number % 2 * 2;
    ballot[is_here] = number;
    barrier(both_fences);
    return (ballot[0] == number ? some_are_away : 0) | (ballot[1] == number ? some_are_here : 0);
}
static uint kiln_vote_in_sub_group(bool is_here) {
    const bool has_away = sub_group_any(!is_here);
    const bool has_here = sub_group_any(is_here);
    return (has_away ? some_are_away : 0) | (has_here ? some_are_here : 0);
}
static bool kiln_is_anyone_here(uint votes) { return (votes & some_are_here) != 0; }

static void kiln_expect_all(State state, uint site, uint votes, bool is_here) {
    if (!is_here && kiln_is_anyone_here(votes)) {
        kiln_report(state, site, problem_absence, 0, 0, unknown_object, 0);
    }
}

// A barrier in a branch that no work-item takes orders nothing.
static void kiln_approach_barrier(State state, uint votes) {
    state->skips_barrier = !kiln_is_anyone_here(votes);
}

static void kiln_wait_for_copies(State state) {
    barrier(both_fences);
    kiln_pass_barrier(state, both_fences);
}
