// Each result is compared with a loop over the sub-group's values, which follow from its ids. SIZE
// is the size of sub-group to ask for, if it is defined.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include "check.h"

// clang-format off
#ifdef SIZE
#undef TEST
#define TEST(name) __attribute__((intel_reqd_sub_group_size(SIZE))) kernel void name(global int* report, int zero)
#endif
#define ID ((int)get_sub_group_local_id())
#define COUNT ((int)get_sub_group_size())
#define MOST ((int)get_max_sub_group_size())
// Sums and products of these are exact in any order, or wrap around.
#define VALUE(T, id) ((T)((((id) + (int)get_sub_group_id()) * 5 % 7 == 0 ? 2 : 1) * ((id) % 3 == 1 ? -1 : 1)))
#define IS_ACTIVE(id) ((id) % 5 != 0 || (id) == 10)

#define OF_add(a, b) (a + b)
#define OF_mul(a, b) (a * b)
#define OF_min(a, b) (a < b ? a : b)
#define OF_max(a, b) (a > b ? a : b)
#define OF_and(a, b) (a & b)
#define OF_or(a, b) (a | b)
#define OF_xor(a, b) (a ^ b)
#define OF_logical_and(a, b) (a && b)
#define OF_logical_or(a, b) (a || b)
#define OF_logical_xor(a, b) (!a != !b)
#define EXPECTED(T, op, identity, takes_part) ({                                                     \
    T result = identity;                                                                             \
    for (int id = zero; id < COUNT; ++id) if (takes_part) result = OF_##op(result, VALUE(T, id));    \
    result; })
#define FOLDS(prefix, T, op, identity, takes_part)                                                   \
    CHECK(prefix##reduce_##op(VALUE(T, ID)) == EXPECTED(T, op, identity, takes_part));               \
    CHECK(prefix##scan_inclusive_##op(VALUE(T, ID)) == EXPECTED(T, op, identity, takes_part && id <= ID)); \
    CHECK(prefix##scan_exclusive_##op(VALUE(T, ID)) == EXPECTED(T, op, identity, takes_part && id < ID));
#define WHOLE(T, op, identity) FOLDS(sub_group_, T, op, identity, true)
#define ACTIVE(T, op, identity)                                                                      \
    FOLDS(sub_group_non_uniform_, T, op, identity, IS_ACTIVE(id))                                    \
    CHECK(sub_group_clustered_reduce_##op(VALUE(T, ID), 4) == EXPECTED(T, op, identity, IS_ACTIVE(id) && id / 4 == ID / 4));

TEST(ids) {
    const int items = get_local_size(0) * get_local_size(1), own = get_local_linear_id();
    CHECK(own == get_sub_group_id() * MOST + ID && get_num_sub_groups() == (items + MOST - 1) / MOST);
    CHECK(COUNT == min(MOST, items - (int)get_sub_group_id() * MOST) && get_enqueued_num_sub_groups() == get_num_sub_groups());
#if defined(SIZE)
    CHECK(MOST == SIZE);
#elif defined(IS_TRANSLATED)
    CHECK(MOST == 32);
#endif
}

TEST(all_together) {
    WHOLE(int, add, 0) WHOLE(int, min, INT_MAX) WHOLE(uint, max, 0) WHOLE(long, max, LONG_MIN)
    WHOLE(float, add, 0) WHOLE(half, min, INFINITY) WHOLE(double, max, -INFINITY) WHOLE(uchar, add, 0)
    CHECK(sub_group_all(ID + 1) != 0);
    CHECK(sub_group_all(ID != COUNT - 1) == 0);
    CHECK(sub_group_any(ID == COUNT - 1 ? 256 : 0) != 0);
    CHECK(sub_group_any(zero) == 0);
    SAME_SCALAR(sub_group_broadcast((long)ID << 40 | 1, COUNT - 1), (long)(COUNT - 1) << 40 | 1);
    const half3 three = sub_group_broadcast((half3)(ID, 1, -ID), 1);
    SAME(three, (half3)(1, 1, -1));

    local int shared[128];
    shared[get_local_linear_id()] = ID;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(shared[get_local_linear_id() - ID + COUNT - 1] == COUNT - 1);
}

TEST(some_of_them) {
    if (IS_ACTIVE(ID)) {
        ACTIVE(int, add, 0) ACTIVE(float, mul, 1) ACTIVE(char, min, CHAR_MAX) ACTIVE(half, max, -INFINITY)
        ACTIVE(ulong, and, -1) ACTIVE(short, or, 0) ACTIVE(uint, xor, 0)
        // To a driver, true may be any number but 0.
        IF_TRANSLATED(ACTIVE(int, logical_and, 1) ACTIVE(int, logical_or, 0) ACTIVE(int, logical_xor, 0))
        CHECK(sub_group_elect() == (ID == 1));
        CHECK(sub_group_broadcast_first(ID * 1.5f) == 1.5f);
        CHECK(sub_group_non_uniform_broadcast((short2)(ID, -ID), 1).y == -1);
        CHECK(sub_group_non_uniform_all(IS_ACTIVE(ID)) != 0);
        CHECK(sub_group_non_uniform_any(ID == 0) == 0);
        CHECK(sub_group_non_uniform_all_equal(ID == 1 ? 0.0f : -0.0f) != 0);
        CHECK(sub_group_non_uniform_all_equal(ID) == 0);
    }
    CHECK(sub_group_clustered_reduce_add(1, 2) == (ID / 2 * 2 + 1 < COUNT ? 2 : 1));
}

uint those_here(void) { return sub_group_ballot(1).x; }

TEST(ballots) {
    const uint all_items = ~0U >> (32 - COUNT), below = (1U << ID) - 1;
    const uint4 odd = sub_group_ballot(ID % 2);
    SAME(odd, (uint4)(0xaaaaaaaa & all_items, 0, 0, 0));
    CHECK(sub_group_inverse_ballot(odd) == ID % 2 && sub_group_ballot_bit_extract(odd, 1) != 0);
    // Intel's compiler aborts on this.
    IF_TRANSLATED(CHECK(sub_group_ballot_bit_count((uint4)~0U) == COUNT && sub_group_ballot_bit_count(odd) == COUNT / 2);)
    CHECK(sub_group_ballot_inclusive_scan(odd) == (ID + 1) / 2 && sub_group_ballot_exclusive_scan(odd) == ID / 2);
    CHECK(sub_group_ballot_find_lsb(odd) == 1 && sub_group_ballot_find_msb(odd) == COUNT / 2 * 2 - 1);
    CHECK(get_sub_group_eq_mask().x == below + 1 && get_sub_group_lt_mask().x == below && get_sub_group_le_mask().x == below * 2 + 1);
    CHECK((get_sub_group_ge_mask().x & all_items) == (all_items & ~below) && (get_sub_group_gt_mask().x & all_items) == (all_items & ~below << 1));
}

TEST(parting_and_meeting) {
    const uint all_items = ~0U >> (32 - COUNT);
    uint here;
    if (ID % 2 == 0) here = those_here(); else here = those_here() + zero;
    CHECK(here == (0x55555555U << ID % 2 & all_items));
    CHECK(those_here() == all_items);
    const uint few = ID < 2 ? those_here() : 3;
    CHECK(few == 3 && those_here() == all_items);
    for (int turn = 0; turn <= ID % 4; ++turn) {
        CHECK(those_here() == ((0xfU << turn & 0xf) * 0x11111111 & all_items));
        if (ID % 4 == 3) continue;
        CHECK(those_here() == ((0xfU << turn & 7) * 0x11111111 & all_items));
    }
    // Each turn serves those who have the first one's key.
    for (const int key = ID % 3;;) {
        if (sub_group_broadcast_first(key) == key) {
            here = those_here();
            break;
        }
    }
    IF_TRANSLATED(CHECK(here == (0x49249249U << ID % 3 & all_items));) // A driver may move the call behind the loop.
    if (ID == 0) return;
    CHECK(those_here() == all_items - 1);
    IF_TRANSLATED(CHECK(sub_group_reduce_add(1.0f) == COUNT - 1 && sub_group_scan_exclusive_add(1L) == ID - 1);)
}

TEST(shuffles) {
    const double reversed = sub_group_shuffle(ID + 0.5, COUNT - 1 - ID);
    const char across = sub_group_shuffle_xor((char)-ID, 1);
    const half lower = sub_group_shuffle_up((half)ID, 2);
    const ulong higher = sub_group_shuffle_down((ulong)ID << 32, 3);
    CHECK(reversed == COUNT - 0.5 - ID && ((ID ^ 1) >= COUNT || across == -(ID ^ 1)));
    CHECK((ID < 2 || lower == ID - 2) && (ID + 3 >= COUNT || higher == (ulong)(ID + 3) << 32));
    if (COUNT != MOST) return;
#ifdef cl_khr_subgroup_rotate
    CHECK(sub_group_rotate(ID, -3) == (ID + MOST - 3) % MOST);
    CHECK(sub_group_clustered_rotate(ID, 5, 4) == ID / 4 * 4 + (ID + 1) % 4);
#endif
#ifdef cl_intel_subgroups
    const float4 four = intel_sub_group_shuffle((float4)ID, 2) + intel_sub_group_shuffle_xor((float4)ID, 3);
    SAME(four, (float4)(2 + (ID ^ 3)));
    CHECK(intel_sub_group_shuffle_down(ID, ID + MOST, ID % 5) == ID + ID % 5);
    CHECK(intel_sub_group_shuffle_up(ID - MOST, ID, 3) == ID - 3);
    global uint* const block = (global uint*)report + 128 + get_sub_group_id() * MOST * 4;
    intel_sub_group_block_write4(block, (uint4)(0, 1, 2, 3) * MOST + ID);
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
    CHECK(block[4 * MOST - 1 - ID] == 4 * MOST - 1 - ID);
    CHECK(intel_sub_group_block_read(block) == ID);
    CHECK(intel_sub_group_block_read2(block + MOST).y == 2 * MOST + ID);
#endif
}
