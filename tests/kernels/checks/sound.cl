// Correct kernels that a check could take for wrong ones. They have no faulty twins.
#include "cases.h"

// clang-format off
CASE(spin_lock) {
    for (bool is_done = own != 0; !is_done;) {
        if (atomic_cmpxchg(out, 0, 1) == 0) {
            ((volatile global int*)out)[1] += id + 1;
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atomic_xchg(out, 0);
            is_done = true;
        }
    }
}
void add_float(global float* to, float x) {
    for (int guess = as_int(*to), seen;; guess = seen) {
        seen = atomic_cmpxchg((global int*)to, guess, as_int(as_float(guess) + x));
        if (seen == guess) return;
    }
}
CASE(float_sum_by_compare_exchange) { add_float((global float*)out, id); }
CASE(same_value_and_read_back) {
    local int size;
    size = n;
    out[id] = size;
}
typedef struct { char tag; float3 point; union { uchar small; long large; }; } Padded;
CASE(padding_is_copied) {
    local Padded both[2];
    global Padded* p = (global Padded*)fresh;
    if (id != 0) return;
    both[0].tag = 1, both[0].point.xyz = 2.0f, both[0].small = 3;
    p[0] = both[0];
    both[1] = p[0];
    out[0] = both[1].tag + (int)both[1].point.z + both[1].small;
}
CASE(pointers_beyond_the_ends) {
    struct { global const int *before, *end; } view = {in - 7, &in[n]};
    out[id] = view.before[7 + id % n] + view.end[-1 - id % n];
}
typedef struct { int count; int items[1]; } List;
CASE(array_that_ends_a_struct) { out[id] = ((global const List*)in)->items[id % 99]; }
typedef struct __attribute__((packed)) { char tag; int values[2]; } Tight;
CASE(packed_fields) { out[id] = ((global const Tight*)in)[id % 40].values[id % 2]; }
CASE(branches_that_agree) {
    if (own < 32) {
        if (n < 0) return;
        out[id] = 1;
    }
    spare[own] = out[id];
    sync();
    out[id] += 2 * spare[63 - own];
}
int next(uint* seed) { return (*seed = *seed * 1664525 + 1013904223) >> 26; }
CASE(side_effects_happen_once) {
    uint seed = id;
    int k = 0, list[3] = {0};
    list[k++] += in[next(&seed)];
    list[k++] = id % 2 == 0 && in[next(&seed)] > 20 ? ++seed % 5 : 9;
    out[id] = list[0] + 100 * list[1] + 10000 * k + next(&seed);
}
CASE(calls_a_kernel) { side_effects_happen_once(out, in, fresh, spare, nothing, n); }
