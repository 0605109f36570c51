// The cases that need OpenCL C 2.0, with sub-groups.
#include "cases.h"

// clang-format off
int at(const int* p, int index) { return p[index]; } // finds: reads spare[64], | (63, 0, 0), and in 1 other
CASE(generic_pointer) {
    int mine[2] = {1, 2};
    spare[own] = id;
    sync();
    out[id] = at(in, own) + at(mine, id % 2) + at(spare, own + WRONG(1, 0));
}
global int last;
CASE(program_variable) {
    last = WRONG(id, n); // finds: writes last[0], which another work-item writes
}
CASE(c11_atomic) {
    global atomic_int* bins = (global atomic_int*)out;
    int guess = 0;
    atomic_compare_exchange_strong(bins + id + WRONG(1, 0), &guess, id); // finds: writes out[128],
}
CASE(group_function) {
    if (id < WRONG(n, 64)) out[id] = 1 + work_group_reduce_add(in[id]); // finds: skips this 'work_group_reduce_add', | (100, 0, 0), and in 27 others
}
CASE(sub_group_function) {
    if (WRONG(get_sub_group_local_id(), get_group_id(0)) != 0) out[id] = sub_group_reduce_max(id); // finds: others of the sub-group reach | (0, 0, 0)
}
CASE(sub_group_barrier_for_a_group) {
    spare[own] = 0;
    sync();
    spare[own] = id; // finds: spare[
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = spare[own ^ WRONG(get_max_sub_group_size(), 1)]; // and
}
