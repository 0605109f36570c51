// Taking the value of another work-item of the sub-group, which must have reached the same call.
#pragma once

#include "groups/lanes.cuh"

template <class T> __device__ T sub_group_shuffle(Range range, T value, uint id) {
    return active_team(range).value_of(value, id);
}
template <class T> __device__ T sub_group_shuffle_xor(Range range, T value, uint bits) {
    const Team team = active_team(range);
    return team.value_across(value, bits % team.size);
}
template <class T> __device__ T sub_group_shuffle_up(Range range, T value, uint distance) {
    return sub_group_shuffle(range, value, get_sub_group_local_id(range) - distance);
}
template <class T> __device__ T sub_group_shuffle_down(Range range, T value, uint distance) {
    return sub_group_shuffle(range, value, get_sub_group_local_id(range) + distance);
}

template <class T> __device__ T sub_group_rotate(Range range, T value, int distance) {
    return sub_group_shuffle_down(range, value, distance);
}
template <class T>
__device__ T sub_group_clustered_rotate(Range range, T value, int distance, uint size) {
    const uint id = get_sub_group_local_id(range);
    return sub_group_shuffle(range, value, (id & -size) + (id + distance) % size);
}

template <class T> __device__ T intel_sub_group_shuffle(Range range, T value, uint id) {
    return sub_group_shuffle(range, value, id);
}
template <class T> __device__ T intel_sub_group_shuffle_xor(Range range, T value, uint bits) {
    return sub_group_shuffle_xor(range, value, bits);
}

// These two see two values of each work-item as one row, twice as long as the sub-group.
template <class T>
__device__ T intel_sub_group_shuffle_down(Range range, T current, T next, uint distance) {
    const Team team = active_team(range);
    const uint id = get_sub_group_local_id(range) + distance;
    const T near = team.value_of(current, id);
    const T far = team.value_of(next, id);
    return id < team.size ? near : far;
}
template <class T>
__device__ T intel_sub_group_shuffle_up(Range range, T previous, T current, uint distance) {
    return intel_sub_group_shuffle_down(range, previous, current,
                                        get_max_sub_group_size(range) - distance);
}
