// A sub-group is a warp, or an aligned part of one. The group's last one may have fewer work-items.
#pragma once

#include "work_items/linear_ids.cuh"

__device__ inline uint get_max_sub_group_size(Range range) { return range.part().sub_group_size; }

__device__ inline uint get_sub_group_id(Range range) {
    return item_in_group(range) / get_max_sub_group_size(range);
}
__device__ inline uint get_sub_group_local_id(Range range) {
    return item_in_group(range) % get_max_sub_group_size(range);
}

__device__ inline uint get_sub_group_size(Range range) {
    const uint size = get_max_sub_group_size(range);
    return ::min(size, product_of(range.local_size()) - get_sub_group_id(range) * size);
}

__device__ inline uint get_num_sub_groups(Range range) {
    return (product_of(range.local_size()) - 1) / get_max_sub_group_size(range) + 1;
}
__device__ inline uint get_enqueued_num_sub_groups(Range range) {
    return (product_of(range.part().whole_group) - 1) / get_max_sub_group_size(range) + 1;
}
