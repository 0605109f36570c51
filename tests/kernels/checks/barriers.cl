#include "cases.h"

// clang-format off
CASE(in_a_branch) {
    if (WRONG(own < 32, id < 64)) {
        sync(); // finds: skips this 'barrier', which others of the group reach | (32, 0, 0), and in 63 others
    }
    out[id] = id;
}
CASE(after_a_return) {
    if (id >= WRONG(n, 64)) return;
    sync(); // finds: 'barrier' | (100, 0, 0), and in 27 others
    out[id] = id;
}
CASE(uneven_loop) {
    for (int k = WRONG(own, 0); k < n; k += 64) {
        out[id] += k;
        sync(); // finds: 'barrier' | (36, 0, 0), and in 55 others
    }
}
CASE(after_a_continue) {
    int k = 0;
    do {
        if (WRONG(own, n) % 7 == k) continue;
        sync(); // finds: 'barrier'
        out[id] += k;
    } while (++k < 4);
}
CASE(after_a_break) {
    for (int k = 0; k < 3; ++k) {
        for (int j = 0; j < 2; ++j) out[id] += j + k;
        if (WRONG(id, n) == 9 + k) break;
        sync(); // finds: 'barrier' | (9, 0, 0), and in 2 others
    }
}
int passed(int x) {
    sync(); // finds: 'barrier' | (1, 0, 0), and in 63 others
    return x + 1;
}
CASE(in_a_helper) { out[id] = WRONG(id, n) % 2 == 0 && passed(id) > 3 ? 5 : 6; }
CASE(in_a_switch) {
    switch (WRONG(own / 60, get_group_id(0))) {
    case 0: out[id] = 1;
    case 2: sync(); // finds: 'barrier' | (60, 0, 0), and in 7 others
        break;
    default: out[id] = 2;
    }
    out[id] += 10;
}
CASE(after_a_goto) {
    if (id / WRONG(127, 64) == 1) goto end;
    out[id] = 1;
    sync(); // finds: 'barrier' | (127, 0, 0)
end:
    out[id] += 2;
}
CASE(copy_by_one) {
    event_t done = 0;
    WRONG(if (own == 0), ) done = async_work_group_copy(spare, in, 64, 0); // finds: skips this 'async_work_group_copy'
    wait_group_events(1, &done);
}
