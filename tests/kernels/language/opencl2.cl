// What OpenCL C 2.0 added. Each kernel runs as one group of 10 x 7 work-items.
#include "check.h"

// clang-format off
#define ITEMS 70
#define ID ((int)get_local_linear_id())
#define WAIT work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

int space_of(const int* p) { return (to_global(p) == p) + 2 * (to_local(p) == p) + 4 * (to_private(p) == p); }
void add_to(int* p, int amount) { *p += amount; }

TEST(generic_pointers) {
    local int shared[ITEMS];
    int own[2] = {0};
    int* const places[] = {report + 100 + ID, shared + ID, own + zero};
    shared[ID] = 0;
    for (int index = zero; index < 3; ++index) {
        add_to(places[index], index + 1);
        IF_TRANSLATED(CHECK(space_of(places[index]) == 1 << index);) // Intel's runtime can't tell spaces apart.
    }
    CHECK(report[100 + ID] == 1 && shared[ID] == 2 && own[0] == 3 && *(local int*)places[1] == 2);
    CHECK((zero ? places[0] : shared) == shared);
    IF_TRANSLATED(CHECK(to_local(places[0]) == NULL && (get_fence(places[1]) & CLK_LOCAL_MEM_FENCE) != 0);)
    float whole, *const generic_whole = &whole;
    CHECK(fract(1.5f + zero, generic_whole) == 0.5f && whole == 1);
}

int uninitialised[3];
global struct { int count; global int* place; } state = {5, &uninitialised[1]};
const float scale = 2;
int next_ticket(void) {
    static atomic_int tickets = ATOMIC_VAR_INIT(10);
    return atomic_fetch_add(&tickets, 1);
}

TEST(program_scope_variables) {
    CHECK(state.count == 5 && *state.place == 0 && scale == 2);
    IF_TRANSLATED(CHECK(space_of(&state.count) == 1);)
    WAIT;
    if (ID == 3) *state.place = ++state.count;
    WAIT;
    CHECK(uninitialised[1] == 6);
    CHECK(work_group_reduce_add(next_ticket()) == ITEMS * 10 + ITEMS * (ITEMS - 1) / 2);
}

#define INTEGER_ATOMICS(T, place)                                                                    \
    if (ID == 0) for (int at = 0; at < 8; ++at) atomic_init(place + at, (T)(at == 3 ? -1 : 0));     \
    WAIT;                                                                                            \
    atomic_fetch_add(place, (T)1 << (sizeof(T) * 8 - 9));                                            \
    atomic_fetch_sub_explicit(place + 1, (T)ID, memory_order_relaxed);                               \
    atomic_fetch_or_explicit(place + 2, (T)1 << ID % 7, memory_order_release, memory_scope_work_group); \
    atomic_fetch_and_explicit(place + 3, ~((T)1 << ID % 7), memory_order_acquire);                   \
    atomic_fetch_xor_explicit(place + 4, ID, memory_order_acq_rel, memory_scope_device);             \
    atomic_fetch_min(place + 5, (T)(ID - 5)), atomic_fetch_max(place + 6, (T)(ID - 5));              \
    for (T seen = 1; !atomic_compare_exchange_weak(place + 7, &seen, seen + 2);) {}                  \
    WAIT;                                                                                            \
    CHECK(atomic_load(place) == (T)ITEMS << (sizeof(T) * 8 - 9) && atomic_load(place + 1) == (T)-2415); \
    CHECK(atomic_load_explicit(place + 2, memory_order_acquire) == 127 && atomic_load(place + 3) == (T)-128); \
    CHECK(atomic_load(place + 4) == 1 && atomic_load(place + 7) == 2 * ITEMS);                       \
    CHECK(atomic_load(place + 5) == ((T)-1 < 0 ? -5 : 0) && atomic_load(place + 6) == ((T)-1 < 0 ? 64 : (T)-1)); \
    WAIT;

TEST(atomics) {
    local atomic_int ints[8];
    local atomic_ulong ulongs[8];
    INTEGER_ATOMICS(int, ints)
    INTEGER_ATOMICS(ulong, ulongs)
    INTEGER_ATOMICS(uint, (global atomic_uint*)(report + 100))
    INTEGER_ATOMICS(long, (global atomic_long*)(report + 200))

    global atomic_float* const real = (global atomic_float*)(report + 300 + ID);
    atomic_store(real, -0.0f);
    float expected = 0.0f;
    CHECK(!atomic_compare_exchange_strong(real, &expected, 1.0f) && signbit(expected));
    CHECK(atomic_compare_exchange_strong_explicit(real, &expected, 2.0f, memory_order_acq_rel, memory_order_relaxed));
    CHECK(atomic_exchange(real, 3.0f) == 2 && atomic_load(real) == 3);

    global atomic_flag* const flag = (global atomic_flag*)(report + 400);
    CHECK(work_group_reduce_add((int)!atomic_flag_test_and_set(flag)) == 1);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
    atomic_flag_clear(flag);
    WAIT;
    CHECK(report[400] == 0);
}

#ifdef __opencl_c_ext_fp32_global_atomic_add
#define REAL_ATOMICS(T, place)                                                                       \
    if (ID < 4) atomic_store(place + ID, (T)1);                                                      \
    WAIT;                                                                                            \
    atomic_fetch_add(place, (T)0.5f), atomic_fetch_sub_explicit(place + 1, (T)2, memory_order_relaxed); \
    atomic_fetch_min(place + 2, (T)(ID == 9 ? NAN : 3 - ID)), atomic_fetch_max(place + 3, (T)(ID - 3)); \
    WAIT;                                                                                            \
    CHECK(atomic_load(place) == 36 && atomic_load(place + 1) == -139);                               \
    CHECK(atomic_load(place + 2) == -66 && atomic_load(place + 3) == 66);

TEST(atomics_on_reals) {
    local atomic_float floats[4];
    REAL_ATOMICS(float, floats)
    REAL_ATOMICS(float, (global atomic_float*)(report + 100))
#ifdef __opencl_c_ext_fp64_global_atomic_add
    REAL_ATOMICS(double, (global atomic_double*)(report + 200))
#endif
#ifdef __opencl_c_ext_fp16_global_atomic_add
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    REAL_ATOMICS(half, (global atomic_half*)(report + 300))
#endif
}
#endif

// A work-item's value. All sums of them are exact in every type.
#define VALUE(T, id) ((T)((id) * 37 % 23 - ((T)-1 < 0 ? 11 : 0)))
#define add(a, b) ((a) + (b))
#define GROUP_FOLD(T, op, identity) {                                                                \
    T all_items = identity, before = identity;                                                       \
    for (int id = zero; id < ITEMS; ++id) {                                                          \
        before = id == ID ? all_items : before;                                                      \
        all_items = op(all_items, VALUE(T, id));                                                     \
    }                                                                                                \
    CHECK(work_group_reduce_##op(VALUE(T, ID)) == all_items);                                        \
    CHECK(work_group_scan_exclusive_##op(VALUE(T, ID)) == before);                                   \
    CHECK(work_group_scan_inclusive_##op(VALUE(T, ID)) == op(before, VALUE(T, ID))); }
#define GROUP_FOLDS(T, lowest, highest) GROUP_FOLD(T, add, 0) GROUP_FOLD(T, min, highest) GROUP_FOLD(T, max, lowest)

TEST(work_group_functions) {
    GROUP_FOLDS(int, INT_MIN, INT_MAX)
    GROUP_FOLDS(ulong, 0, ULONG_MAX)
    GROUP_FOLDS(float, -INFINITY, INFINITY)
    CHECK(work_group_all(ID >= 0) != 0);
    IF_TRANSLATED(CHECK(work_group_all(ID + 1) != 0);) // Intel's runtime gives 0.
    CHECK(work_group_all(ID != 69) == 0);
    CHECK(work_group_any(ID == 69 ? 256 : 0) != 0);
    CHECK(work_group_any(zero) == 0);
    CHECK(work_group_broadcast(ID * 0.5f, 3, 6) == 31.5f);
    CHECK(work_group_broadcast((long)ID << 40, 9, 1, 0) == 19L << 40);
}

TEST(ids_and_bits) {
    CHECK(ID == get_local_id(1) * 10 + get_local_id(0) && get_global_linear_id() == ID);
    CHECK(get_enqueued_local_size(1) == 7 && get_enqueued_local_size(2) == 1);
    CHECK(ctz((char)zero) == 8 && ctz((short)(zero - 32768)) == 15 && ctz(zero) == 32 && ctz(1UL << 63 | zero) == 63);
    SAME(ctz((uint2)(12, 1) + zero), (uint2)(2, 0));
}

#ifdef cl_khr_integer_dot_product
TEST(dot_products) {
    const uchar4 high = (uchar4)(255, 254, 1, 2) + (uchar)zero;
    const char4 low = (char4)(-128, 127, -1, 3) + (char)zero;
    CHECK(dot(high, high) == 129546 && dot(low, low) == 32523 && dot(high, low) == -377 && dot(low, high) == -377);
    CHECK(dot_acc_sat(high, high, UINT_MAX - 5) == UINT_MAX && dot_acc_sat(low, low, INT_MAX) == INT_MAX);
    CHECK(dot_acc_sat(high, low, INT_MIN) == INT_MIN && dot_acc_sat(low, high, 7) == -370);
    const uint a = as_uint(high), b = as_uint(low);
    CHECK(dot_4x8packed_uu_uint(a, b) == 65159 && dot_4x8packed_ss_int(a, b) == -121);
    CHECK(dot_4x8packed_us_int(a, b) == -377 && dot_4x8packed_su_int(a, b) == -121);
    CHECK(dot_acc_sat_4x8packed_uu_uint(a, b, 1) == 65160 && dot_acc_sat_4x8packed_ss_int(a, b, INT_MIN + 3) == INT_MIN);
    CHECK(dot_acc_sat_4x8packed_us_int(a, b, 1) == -376 && dot_acc_sat_4x8packed_su_int(b, a, 1) == -376);
}
#endif
