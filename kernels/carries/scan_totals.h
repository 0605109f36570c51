// The kernel between the two passes over the spans; see carry_passes.hpp. warp_scan.h says what
// must be defined for it.
#pragma once

#include "inline.h"

// Replaces each total by the combination of those before it. One work-group does this, and each of
// its work-items a share of neighbouring totals.
__attribute__((reqd_work_group_size(KILN_GROUP, 1, 1))) kernel void scan_totals(global void* memory,
                                                                                ulong count) {
    global Carry* const totals = (global Carry*)memory;
    const ulong share = (count + KILN_GROUP - 1) / KILN_GROUP;
    const ulong first = min(get_local_id(0) * share, count);
    const ulong end = min(first + share, count);
    Carry before = empty_carry();
#if KILN_GROUP > 1
    local Carry shares[KILN_GROUP];
    Carry own = empty_carry();
    for (ulong at = first; at < end; ++at) {
        own = combine_carries(own, totals[at]);
    }
    shares[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint item = 0; item < get_local_id(0); ++item) {
        before = combine_carries(before, shares[item]);
    }
#endif
    for (ulong at = first; at < end; ++at) {
        const Carry total = totals[at];
        totals[at] = before;
        before = combine_carries(before, total);
    }
}

// The work-item's span, which is empty past the input's end.
#define SPAN_FIRST min((ulong)get_global_id(0) * span, count)
#define SPAN_END min((ulong)get_global_id(0) * span + span, count)

// The carry of a span. The first has none on the board, since it may be the only one.
INLINE Carry before_span(global const void* board) {
    Carry before = empty_carry();
    if (get_global_id(0) != 0) {
        before = ((global const Carry*)board)[get_global_id(0)];
    }
    return before;
}
