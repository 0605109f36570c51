#include "cases.h"

// clang-format off
CASE(one_past_the_end) {
    out[id + WRONG(1, 0)] = id; // finds: writes out[128], but 'out' has 128 elements | (127, 0, 0)
}
CASE(range_with_no_guard) {
    WRONG(, if (id < n)) out[id] = in[id]; // finds: reads in[100], but 'in' has 100 elements | (100, 0, 0), and in 27 others
}
CASE(before_the_start) {
    if (id < n) out[id] = in[WRONG(id - 2, id)]; // finds: reads in[-2], | (0, 0, 0), and in 1 other
}
CASE(far_away) {
    out[id * WRONG(40000000000L, 1)] += 1; // finds: writes out[40000000000], | (1, 0, 0), and in 126 others
}
CASE(in_each_turn_of_a_loop) {
    for (int k = id; k < WRONG(1000, n); k += 128) out[id] += in[k]; // finds: reads in[128], | (0, 0, 0), and in 127 others
}
CASE(into_another_buffer) {
    global int* p = WRONG(fresh + (out - fresh), out);
    p[id] = 1; // finds: but 'fresh' has 128 elements // oclgrind: only knows addresses
}
CASE(null_argument) {
    WRONG(, if (nothing)) nothing[id] = 1; // finds: writes nothing[0], but 'nothing' is null
}
CASE(null_constant) {
    global int* p = id == 5 ? WRONG(0, out) : out;
    p[id] = 1; // finds: writes through a null pointer | (5, 0, 0)
}
CASE(misaligned_vector) {
    if (id == 0) *(global int4*)(out + WRONG(1, 4)) = 7; // finds: writes 16 bytes at byte 4 of 'out', which is misaligned
}
CASE(misaligned_word) {
    out[id] = *(global const int*)((global const char*)in + n / WRONG(50, 25)); // finds: reads 4 bytes at byte 2 of 'in'
}
CASE(wider_type) {
    if (id < WRONG(13, 12)) out[id] = ((global const int8*)in)[id].s7; // finds: reads in[103], but 'in' has 100
}
CASE(whole_vector) {
    if (id < WRONG(13, 12)) { int8 v = ((global const int8*)in)[id]; out[id] = v.s0; } // finds: reads in[96] to in[103],
}
CASE(through_an_integer) {
    *(global int*)((size_t)out + 4 * (id + WRONG(2, 0))) = id; // finds: writes out[128],
}
CASE(through_an_integer_variable) {
    ulong address = (ulong)in;
    out[id] = ((global const int*)address)[WRONG(id, id / 2)]; // finds: reads in[100],
}

int sum_of(global const int* p, int count) {
    int sum = 0;
    while (count-- > 0) sum += *p++; // finds: reads in[100],
    return sum;
}
CASE(in_a_helper) { out[id] = sum_of(in + 98, WRONG(3, 2)); }

global int* row_of(global int* image, int row) { return image + 16 * row; }
CASE(from_a_helper) {
    row_of(out, id / 16 + WRONG(1, 0))[id % 16] = id; // finds: writes out[128], | (112, 0, 0), and in 15 others
}

typedef struct { global const int* data; int size; } View;
int at(View view, int index) { return view.data[index]; } // finds: reads in[100],
CASE(pointer_in_a_struct) {
    View view = {in, n};
    out[id] = at(view, min(id, view.size - WRONG(0, 1)));
}
CASE(stray_pointer_in_an_array) {
    global int* rows[2] = {fresh, WRONG(fresh + (out - fresh), out)};
    rows[n / 100][id] = 1; // finds: but 'fresh' has // oclgrind: only knows addresses
}
CASE(either_pointer) {
    global const int* p = id % 2 == 0 ? in : fresh;
    fresh[id] = 1;
    WRONG(, if (id < n)) out[id] = p[id]; // finds: reads in[100], | (100, 0, 0), and in 13 others
}

CASE(small_local_array) {
    local int t[WRONG(32, 64)];
    t[own] = id; // finds: writes t[32], but 't' has 32 elements | (32, 0, 0), and in 63 others
    sync();
    out[id] = t[own / 2];
}
CASE(local_argument) {
    spare[own + WRONG(1, 0)] = id; // finds: writes spare[64], but 'spare' has 64 elements
}
CASE(local_row) {
    local int tile[8][8];
    const int y = own / 8, x = own % 8 + WRONG(1, 0);
    tile[y][x] = id; // finds: writes tile[y][8], but 'tile[y]' has 8 elements
}
void put(local int* to, int index) { to[index] = 1; } // finds: writes first[64],
CASE(into_another_local_array) {
    local int first[64], second[64];
    second[own] = 2;
    put(first, own + WRONG(1, 0));
    out[id] = second[own];
}
CASE(private_array) {
    int a[4] = {1, 2, 3, 4};
    out[id] = a[id % WRONG(5, 4)]; // finds: reads a[4], but 'a' has 4 elements | (4, 0, 0), and in 24 others
}
void count_up(int* to, int count) { for (int k = 0; k < count; ++k) to[k] = k; } // finds: writes a[3], but 'a' has 3
CASE(private_array_in_a_helper) {
    int a[3];
    count_up(a, n / WRONG(25, 33));
    out[id] = a[id % 3];
}
CASE(loop_that_goes_too_far) {
    int a[8] = {0};
    for (int k = 0; k < 4; ++k) a[2 * k + WRONG(2, 1)] = n; // finds: writes a[8],
    for (int k = 0; k < 8; ++k) out[id] += a[k];
}
CASE(counter_that_the_loop_changes) {
    int a[8] = {0};
    for (int k = 0; k < 8; ++k) {
        k += n / WRONG(50, 100);
        out[id] += a[k]; // finds: reads a[8],
    }
}
CASE(private_scalar) {
    int x = id;
    out[id] = (&x)[id / WRONG(127, 128)]; // finds: reads x[1], but 'x' has 1 element
}
CASE(array_in_a_struct) {
    struct { int list[2]; int next; } s = {{1, 2}, 3};
    out[id] = s.list[id % WRONG(3, 2)] + s.next; // finds: reads s.list[2], but 's.list' has 2 elements
}
constant int weights[3] = {1, 2, 1};
CASE(constant_table) {
    out[id] = weights[id % WRONG(4, 3)]; // finds: reads weights[3],
}
CASE(constant_pointer) {
    constant int* middle = weights + 1;
    out[id] = middle[id % 3 - WRONG(2, 1)]; // finds: reads weights[-1],
}
CASE(string) {
    out[id] = "abc"[id % WRONG(5, 4)]; // finds: has 4 elements
}

CASE(vector_load) {
    if (id < WRONG(34, 33)) out[id] = vload3(id, in).x; // finds: reads in[99] to in[101],
}
CASE(vector_store) {
    if (id < 31) vstore4((int4)(id), id, out + WRONG(5, 4)); // finds: writes out[125] to out[128],
}
CASE(half_store) {
    vstore_half2((float2)(id), id + WRONG(1, 0), (global half*)out); // finds: writes out[128],
}
CASE(atomic_bin) {
    atomic_add(&out[id * 2 % WRONG(130, 128)], id); // finds: writes out[128], | (64, 0, 0)
}
CASE(second_result) {
    frexp((float)id, out + id + WRONG(1, 0)); // finds: writes out[128],
}
CASE(copy_from_beyond) {
    event_t done = async_work_group_copy(spare, in + WRONG(40, 36), 64, 0); // finds: reads in[100],
    wait_group_events(1, &done);
    out[id] = spare[own];
}
CASE(strided_copy_to_beyond) {
    spare[own] = id;
    sync();
    event_t done = async_work_group_strided_copy(out + get_group_id(0), spare, 64, WRONG(4, 2), 0); // finds: writes out[128],
    wait_group_events(1, &done);
}
