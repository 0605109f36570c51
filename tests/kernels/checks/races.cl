#include "cases.h"

// clang-format off
CASE(missing_barrier) {
    local int t[64];
    t[own] = 0;
    sync();
    t[own] = id; // finds: t[
    WRONG(, sync();)
    out[id] = t[(own + 1) % 64]; // and
}
CASE(missing_barrier_before_a_write) {
    spare[own] = id;
    sync();
    const int next = spare[63 - own]; // and
    WRONG(, sync();)
    spare[own] = next; // finds: spare[
    out[id] = next;
}
CASE(reduction_with_no_barrier) {
    volatile local int* t = spare;
    t[own] = id;
    sync();
    for (int step = 32; step > 0; step /= 2) {
        if (own < step) t[own] += t[own + step]; // finds: spare[
        WRONG(, sync();)
    }
    sync();
    out[id] = t[0];
}
CASE(scan_in_place) {
    spare[own] = 1;
    for (int step = 1; step < 64; step *= 2) {
        sync();
        const int mine = spare[own];
        const int left = own >= step ? spare[own - step] : 0; // and
        WRONG(, sync();)
        spare[own] = mine + left; // finds: spare[
    }
    out[id] = spare[own];
}
CASE(tile_that_is_loaded_too_soon) {
    for (int turn = 0; turn < 3; ++turn) {
        spare[own] = id * turn; // finds: spare[
        sync();
        out[id] += spare[turn]; // and
        WRONG(, sync();)
    }
}
CASE(different_values) {
    out[0] = WRONG(id, 7); // finds: writes out[0], which another work-item writes
}
CASE(one_from_each_group) {
    if (own == 0) out[WRONG(0, id)] = id; // finds: writes out[0],
}
CASE(one_pair) {
    out[WRONG(id == 90 ? 3 : id, id)] = id; // finds: writes out[3],
}
CASE(histogram_with_no_atomics) {
    WRONG(out[id % 4]++, atomic_inc(&out[id % 4])); // finds: out[
}
CASE(barrier_between_groups) {
    fresh[id] = 0; // finds: fresh[
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = fresh[id ^ WRONG(64, 32)]; // and
}
CASE(wrong_fence) {
    out[id] = id; // finds: out[
    barrier(WRONG(CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE));
    fresh[id] = out[id ^ 1]; // and
}
CASE(barrier_that_none_reach) {
    spare[own] = 0;
    sync();
    spare[own] = id; // finds: spare[
    if (n WRONG(<, >) 0) sync();
    out[id] = spare[own ^ 1]; // and
}
CASE(counter_that_is_read_too_soon) {
    local int count;
    count = 0;
    sync();
    atomic_inc(&count); // finds: count[0]
    WRONG(, sync();)
    if (own == 63) out[id] = count; // and
}
CASE(counter_that_is_cleared_too_late) {
    if (own == 0) spare[0] = 0; // finds: spare[0]
    WRONG(, sync();)
    atomic_add(spare, id); // and
    sync();
    out[id] = spare[0];
}
CASE(sum_that_one_group_clears) {
    WRONG(if (id == 0) out[0] = 0;, ) // finds: out[0]
    barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_add(out, id); // and
}
CASE(bytes_of_one_word) {
    ((global uchar*)out)[id] = id; // finds: out[
    WRONG(, barrier(CLK_GLOBAL_MEM_FENCE);)
    fresh[id] = out[id / 4]; // and
}
CASE(vectors_that_overlap) {
    if (id < 30) vstore4((int4)(WRONG(id, 1)), 0, out + 3 * id); // finds: out[
}
CASE(copy_that_is_not_awaited) {
    spare[own] = 0;
    sync();
    event_t done = async_work_group_copy(spare, in, 64, 0); // finds: spare[
    WRONG(, wait_group_events(1, &done);)
    out[id] = spare[own]; // and
    WRONG(wait_group_events(1, &done);, )
}
CASE(last_group_with_no_ticket) {
    local int is_last;
    if (own == 0) out[1 + get_group_id(0)] = id + 1; // finds: out[ // oclgrind: doesn't let atomics order
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    if (own == 0) is_last = WRONG(get_group_id(0), atomic_inc(out)) == 1;
    sync();
    if (is_last && own == 0) out[3] = ((volatile global int*)out)[1] + ((volatile global int*)out)[2]; // and
}
