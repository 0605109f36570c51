// Reductions and scans over whichever work-items of a sub-group call them.
#pragma once

#include "groups/folds.cuh"

// All clusters take their steps together.
__device__ inline Team active_cluster(Range range, uint size) {
    const uint active = active_team(range).members;
    Team cluster = whole_team(range, size).only(active);
    cluster.awaited = active;
    return cluster;
}

#define KILN_ACTIVE_FOLDS(name, operation, operand)                                                \
    KILN_FOLDS(sub_group_non_uniform_, name, operation, active_team, operand)                      \
    template <class T>                                                                             \
    __device__ T sub_group_clustered_reduce##name(Range range, T value, uint size) {               \
        return reduce<operation##_operation>(active_cluster(range, size), T(operand));             \
    }
KILN_ACTIVE_FOLDS(_add, add, value)
KILN_ACTIVE_FOLDS(_mul, mul, value)
KILN_ACTIVE_FOLDS(_min, min, value)
KILN_ACTIVE_FOLDS(_max, max, value)
KILN_ACTIVE_FOLDS(_and, bit_and, value)
KILN_ACTIVE_FOLDS(_or, bit_or, value)
KILN_ACTIVE_FOLDS(_xor, bit_xor, value)
KILN_ACTIVE_FOLDS(_logical_and, logical_and, value != 0)
KILN_ACTIVE_FOLDS(_logical_or, bit_or, value != 0)
KILN_ACTIVE_FOLDS(_logical_xor, bit_xor, value != 0)
