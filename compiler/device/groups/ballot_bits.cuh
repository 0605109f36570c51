// Masks with a bit for each work-item of a sub-group. Only the first of their four words is used.
#pragma once

#include "groups/sub_group_ids.cuh"
#include "vectors/vector.cuh"

using Ballot = Vec<uint, 0, 1, 2, 3>;

__device__ inline uint bits_in_use(Range range, Ballot ballot) {
    return ballot.s[0] & ~0U >> (32 - get_sub_group_size(range));
}

__device__ inline Ballot get_sub_group_eq_mask(Range range) {
    return {1U << get_sub_group_local_id(range)};
}
__device__ inline Ballot get_sub_group_lt_mask(Range range) {
    return {get_sub_group_eq_mask(range).s[0] - 1};
}
__device__ inline Ballot get_sub_group_le_mask(Range range) {
    return {get_sub_group_eq_mask(range).s[0] * 2 - 1};
}
__device__ inline Ballot get_sub_group_ge_mask(Range range) {
    return {bits_in_use(range, ~get_sub_group_lt_mask(range))};
}
__device__ inline Ballot get_sub_group_gt_mask(Range range) {
    return {bits_in_use(range, ~get_sub_group_le_mask(range))};
}

__device__ inline int sub_group_ballot_bit_extract(Range, Ballot ballot, uint id) {
    return ballot.s[0] >> id % 32 & 1;
}
__device__ inline int sub_group_inverse_ballot(Range range, Ballot ballot) {
    return sub_group_ballot_bit_extract(range, ballot, get_sub_group_local_id(range));
}

__device__ inline uint sub_group_ballot_bit_count(Range range, Ballot ballot) {
    return __popc(bits_in_use(range, ballot));
}
__device__ inline uint sub_group_ballot_inclusive_scan(Range range, Ballot ballot) {
    return sub_group_ballot_bit_count(range, ballot & get_sub_group_le_mask(range));
}
__device__ inline uint sub_group_ballot_exclusive_scan(Range range, Ballot ballot) {
    return sub_group_ballot_bit_count(range, ballot & get_sub_group_lt_mask(range));
}

__device__ inline uint sub_group_ballot_find_lsb(Range range, Ballot ballot) {
    return __ffs(bits_in_use(range, ballot)) - 1;
}
__device__ inline uint sub_group_ballot_find_msb(Range range, Ballot ballot) {
    return 31 - __clz(bits_in_use(range, ballot));
}
