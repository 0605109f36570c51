#include "check.h"

// These run as one group of 64, and put a barrier in every kind of place.

// clang-format off
int from_next(local int* values, int own) {
    const int id = get_local_id(0);
    values[id] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    const int next = values[(id + 1) % 64];
    barrier(CLK_LOCAL_MEM_FENCE);
    return next;
}

int total(local int* values, int own, int count) {
    if (count == 0) return -1;
    for (int step = 1; step < count; ++step) own = from_next(values, own) + get_local_id(0);
    return own;
}

TEST(in_called_functions) {
    local int values[64];
    const int id = get_local_id(0);
    CHECK(from_next(values, from_next(values, id)) == (id + 2) % 64);
    CHECK(total(values, id, zero) == -1);
    CHECK(total(values, id, 3 + zero) == id + (id + 1) % 64 + (id + 2) % 64);
}

TEST(private_memory_lasts) {
    local int values[64];
    const int id = get_local_id(0);
    struct { char tag; float4 wide; } pair = {id, (float4)(1, 2, 3, id)};
    int list[3] = {id, 2 * id};
    int plain = id;
    int* const pointer = id % 2 ? &plain : list + 2;
    *pointer = from_next(values, id);
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(pair.tag == id && pair.wide.w == id && list[1] == 2 * id);
    CHECK(plain + list[2] == (id + 1) % 64 + (id % 2 ? 0 : id));
}

TEST(in_a_loop_that_memory_ends) {
    local int values[64];
    local int is_done;
    const int id = get_local_id(0);
    int own = id, rounds = 0;
    do {
        own = from_next(values, own);
        if (id == 0) is_done = own == 5;
        barrier(CLK_LOCAL_MEM_FENCE);
        ++rounds;
    } while (!is_done);
    CHECK(rounds == 5 && own == (id + 5) % 64);
}

TEST(in_a_switch) {
    local int values[64];
    int own = get_local_id(0);
    switch (zero) {
    case 0: own = from_next(values, own);
    case 1: own = from_next(values, own); break;
    default: own = -1;
    }
    CHECK(own == (get_local_id(0) + 2) % 64);
}

TEST(in_a_condition) {
    local int values[64];
    const int id = get_local_id(0);
    CHECK(zero == 0 && from_next(values, id) == (id + 1) % 64);
}

TEST(behind_a_goto) {
    local int values[64];
    int own = get_local_id(0), rounds = zero;
again:
    own = from_next(values, own);
    if (++rounds < 3) goto again;
    CHECK(own == (get_local_id(0) + 3) % 64);
}

TEST(memory_that_only_a_pointer_reaches) {
    const int id = get_local_id(0);
    int hidden[2] = {id, 3 * id};
    int* const pointer = hidden + zero;
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(pointer[1] == 3 * id);
}

// It never ends for 0.
int halvings(uint n) {
    int count = 0;
again:
    for (; n != 1; n /= 2) ++count;
    if (count < 0) goto again;
    return count;
}

TEST(what_no_work_item_reaches_is_not_run) {
    CHECK(true);
    if (get_local_id(0) < 64 + zero) return;
    const int steps = halvings(zero);
    for (int step = halvings(zero); step < steps; ++step) barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(false);
}

TEST(a_counter_steps_after_what_was_computed_from_it) {
    for (int round = 0; round < 3 + zero; ++round) {
        const int place = round * 64 + get_local_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        report[64 + place] = place;
    }
    CHECK(report[64 + get_local_id(0)] == get_local_id(0));
}
