// Votes and broadcasts among whichever work-items of a sub-group call them.
#pragma once

#include "groups/ballot_bits.cuh"
#include "groups/lanes.cuh"

__device__ inline Ballot sub_group_ballot(Range range, int vote) {
    const Team team = active_team(range);
    return {team.voting(vote) >> team.first()};
}

__device__ inline int sub_group_elect(Range range) {
    const Team team = active_team(range);
    return team.own == __ffs(team.members) - 1;
}

__device__ inline int sub_group_non_uniform_any(Range range, int vote) {
    return active_team(range).voting(vote) != 0;
}
__device__ inline int sub_group_non_uniform_all(Range range, int vote) {
    return !sub_group_non_uniform_any(range, !vote);
}

template <class T> __device__ T sub_group_non_uniform_broadcast(Range range, T value, uint id) {
    return active_team(range).value_of(value, id);
}

template <class T> __device__ T sub_group_broadcast_first(Range range, T value) {
    const Team team = active_team(range);
    return team.value_in(value, __ffs(team.members) - 1);
}

template <class T> __device__ int sub_group_non_uniform_all_equal(Range range, T value) {
    const Team team = active_team(range);
    return team.voting(value != team.value_in(value, __ffs(team.members) - 1)) == 0;
}
