// The launch's range, as the host passes it to every kernel.
#pragma once

#include "types/scalars.cuh"
#include "work_items/axes.cuh"

// The last argument of every kernel; the host's side is HiddenRange. A range too large for one CUDA
// grid is launched as several, and `first_id` and `first_group` say where this one starts.
struct Range {
    Axes<ulong> first_id, first_group, offset, size, groups;
    // The work-items of this grid. If it `is_padded`, its last blocks have threads beyond them.
    Axes<uint> items;
    uint is_padded;
    uint dimensions;
    // The local size that was asked for. The last groups may be smaller, in grids of their own.
    Axes<uint> whole_group;
    // The kernel sets this itself, so that it is a constant.
    uint sub_group_size;

    __device__ Range with_sub_groups_of(uint size) const {
        Range range = *this;
        range.sub_group_size = size;
        return range;
    }
    // The GPU knows by itself where in the code each work-item is.
    __device__ Range at(int /*site*/) const { return *this; }

    __device__ const Range& part() const { return *this; }
    __device__ static Axes<uint> item_in_part() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
    __device__ static Axes<uint> group_in_part() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
    __device__ static Axes<uint> local_id() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
    __device__ static Axes<uint> local_size() { return {blockDim.x, blockDim.y, blockDim.z}; }
};

__device__ inline bool is_padding(Range range) {
    const Axes<uint> item = Range::item_in_part();
    return range.is_padded &&
           (item.x >= range.items.x || item.y >= range.items.y || item.z >= range.items.z);
}
