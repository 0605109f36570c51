#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#include "check.h"

// These run as one group of 64.

// clang-format off
kernel void add_neighbour(local int* values, global int* out) {
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = values[get_local_id(0)] + values[(get_local_id(0) + 1) % 64];
}

TEST(local_memory_and_called_kernels) {
    local int values[64];
    const int id = get_local_id(0);
    values[id] = id;
    add_neighbour(values, report + 64 + id);
    CHECK(report[64 + id] == id + (id + 1) % 64);
}

TEST(atomics) {
    local int counters[4];
    local long wide[2];
    local float real;
    const int id = get_local_id(0);
    counters[id % 4] = wide[id % 2] = real = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_sub(counters, id);
    atomic_min(counters + 1, 5 - id);
    atomic_xor((volatile local uint*)counters + 2, 1u << id % 31);
    const int won = atomic_cmpxchg(counters + 3, 0, id + 1) == 0;
    atom_add(wide, 1L << 33);
    atom_min(wide + 1, -(long)id << 32);
    atomic_xchg(&real, 2.0f);
    atomic_add(report + 64, won);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    CHECK(counters[0] == -2016 && counters[1] == -58 && counters[2] == 3 && report[64] == 1);
    CHECK(wide[0] == 1L << 39 && wide[1] == -(63L << 32) && real == 2);
}

TEST(copies_by_the_group) {
    local int2 staged[100];
    global int2* all_of_them = (global int2*)(report + 64);
    const int id = get_local_id(0);
    for (int at = id; at < 200; at += 64) all_of_them[at] = at;
    barrier(CLK_GLOBAL_MEM_FENCE);
    prefetch(all_of_them, 8);
    event_t event = async_work_group_strided_copy(staged, all_of_them, 100, 2, 0);
    wait_group_events(1, &event);
    CHECK(staged[99 - id].y == 2 * (99 - id));
    event = async_work_group_copy(all_of_them + 200, staged, 100, 0);
    event = async_work_group_strided_copy(all_of_them + 1, staged, 100, 2, event);
    wait_group_events(1, &event);
    barrier(CLK_GLOBAL_MEM_FENCE);
    CHECK(all_of_them[299 - id].x == 2 * (99 - id) && all_of_them[2 * id + 1].x == 2 * id);
}
