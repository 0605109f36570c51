// The functions that all work-items of a sub-group call together.
#pragma once

#include "atomics/orders.cuh"
#include "groups/folds.cuh"

// Less the lanes beyond the group's end, and those that have finished.
__device__ inline Team present_team(Range range, uint size) {
    Team team = whole_team(range, size);
    team.members = team.voting(true);
    return team;
}
__device__ inline Team present_sub_group(Range range) {
    return present_team(range, get_max_sub_group_size(range));
}

__device__ inline void sub_group_barrier(Range range, uint, uint scope = in_sub_group) {
    if (scope == in_group || scope == in_device || scope == in_system) {
        fence(scope);
    }
    wait_for_lanes(whole_sub_group(range).members);
}

__device__ inline int sub_group_any(Range range, int vote) {
    return whole_sub_group(range).voting(vote) != 0;
}
__device__ inline int sub_group_all(Range range, int vote) { return !sub_group_any(range, !vote); }

template <class T> __device__ T sub_group_broadcast(Range range, T value, uint id) {
    return whole_sub_group(range).value_of(value, id);
}

KILN_FOLDS(sub_group_, _add, add, present_sub_group, value)
KILN_FOLDS(sub_group_, _min, min, present_sub_group, value)
KILN_FOLDS(sub_group_, _max, max, present_sub_group, value)
