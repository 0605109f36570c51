#include "cases.h"

// clang-format off
CASE(fresh_buffer) {
    WRONG(, fresh[id] = 3;)
    out[id] = fresh[id]; // finds: reads fresh[0], which nothing has written | (0, 0, 0), and in 127 others
}
CASE(sum_that_is_never_cleared) {
    fresh[id] WRONG(+=, =) id; // finds: reads fresh[0],
}
CASE(one_gap) {
    if (id != WRONG(77, -1)) fresh[id] = id;
    out[id] = fresh[id]; // finds: reads fresh[77], | (77, 0, 0)
}
CASE(half_a_word) {
    ((global short*)fresh)[2 * id] = 1;
    WRONG(, ((global short*)fresh)[2 * id + 1] = 0;)
    out[id] = fresh[id]; // finds: reads fresh[0],
}
CASE(one_lane) {
    global int4* v = (global int4*)fresh + id;
    if (id < 32) v->xyw = id;
    if (id < 32) out[id] = v->WRONG(yz, yw).y; // finds: reads fresh[2], // oclgrind: misses it
}
typedef struct { char tag; int value; } Tagged;
CASE(one_field) {
    global Tagged* p = (global Tagged*)fresh + id;
    if (id >= 64) return;
    p->tag = 1;
    WRONG(, p->value = 2;)
    const Tagged copy = *p; // finds: reads fresh[1], // oclgrind: misses it
    out[id] = copy.tag + copy.value;
}
CASE(local_tail) {
    local int t[64];
    t[own / WRONG(2, 1)] = 1;
    sync();
    out[id] = t[63 - own]; // finds: reads t[63], | (0, 0, 0), and in 63 others
}
CASE(local_of_another_group) {
    if (get_group_id(0) < WRONG(1, 2)) spare[own] = id;
    out[id] = spare[own]; // finds: reads spare[0], | (64, 0, 0), and in 63 others
}
CASE(counter_that_is_never_cleared) {
    local int count;
    WRONG(, if (own == 0) count = 0;)
    sync();
    atomic_inc(&count); // finds: reads count[0],
    sync();
    out[id] = count;
}
CASE(vector_load_of_a_gap) {
    if (id < 32) WRONG(vstore3((int3)(id), 0, fresh + 4 * id), vstore4((int4)(id), id, fresh));
    if (id < 32) out[id] = vload4(id, fresh).w; // finds: reads fresh[3], // oclgrind: misses it
}
