// The launch's range, as the host passes it to every kernel.
#pragma once

#include "types/scalars.cuh"

template <class T> struct Axes {
    T x, y, z;
};

// The last argument of every kernel; the host's side is HiddenRange. A range too large for one CUDA
// grid is launched as several, and `first_id` and `first_group` say where this one starts.
struct Range {
    Axes<ulong> first_id, first_group, offset, size, groups;
    // The work-items of this grid. If it `is_padded`, its last blocks have threads beyond them.
    Axes<uint> items;
    uint is_padded;
    uint dimensions;

    __device__ static Axes<uint> item() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

// The value for dimension `axis`, or `beyond` for a dimension above 2.
template <class Triple> __device__ ulong along(Triple values, uint axis, ulong beyond) {
    return axis == 0 ? values.x : axis == 1 ? values.y : axis == 2 ? values.z : beyond;
}

__device__ inline bool is_padding(Range range) {
    const Axes<uint> item = Range::item();
    return range.is_padded &&
           (item.x >= range.items.x || item.y >= range.items.y || item.z >= range.items.z);
}
