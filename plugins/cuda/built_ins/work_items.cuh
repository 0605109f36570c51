// Work-item and synchronisation functions.

//: Range along
template <class T> struct Axes {
    T x, y, z;
};

// What the host tells every kernel; see HiddenRange there. A large range takes several grids.
struct Range {
    Axes<ulong> first_id, first_group, offset, size, groups;
    // The items of this grid. If it `is_padded`, it has more threads than that.
    Axes<uint> items;
    uint is_padded;
    uint dimensions;

    __device__ static Axes<uint> item() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

template <class Triple> __device__ ulong along(Triple values, uint axis, ulong beyond) {
    return axis == 0 ? values.x : axis == 1 ? values.y : axis == 2 ? values.z : beyond;
}

//: is_padding
__device__ inline bool is_padding(Range range) {
    const Axes<uint> item = Range::item();
    return range.is_padded &&
           (item.x >= range.items.x || item.y >= range.items.y || item.z >= range.items.z);
}

//: get_work_dim
__device__ inline uint get_work_dim(Range range) { return range.dimensions; }

//: get_global_id
__device__ inline ulong get_global_id(Range range, uint axis) {
    return along(range.first_id, axis, 0) + along(Range::item(), axis, 0);
}

//: get_global_size
__device__ inline ulong get_global_size(Range range, uint axis) {
    return along(range.size, axis, 1);
}

//: get_global_offset
__device__ inline ulong get_global_offset(Range range, uint axis) {
    return along(range.offset, axis, 0);
}

//: get_group_id
__device__ inline ulong get_group_id(Range range, uint axis) {
    return along(range.first_group, axis, 0) + along(blockIdx, axis, 0);
}

//: get_num_groups
__device__ inline ulong get_num_groups(Range range, uint axis) {
    return along(range.groups, axis, 1);
}

//: get_local_id
__device__ inline ulong get_local_id(uint axis) { return along(threadIdx, axis, 0); }

//: get_local_size
__device__ inline ulong get_local_size(uint axis) { return along(blockDim, axis, 1); }

//: local_memory
// The local arguments of a kernel lie in this, at offsets that the host passes.
extern __shared__ __align__(128) char local_memory[];

//: barrier
__device__ inline void barrier(uint) { __syncthreads(); }

//: mem_fence read_mem_fence write_mem_fence
__device__ inline void mem_fence(uint flags) {
    constexpr uint global_fence = 2;
    (flags & global_fence) != 0 ? __threadfence() : __threadfence_block();
}
__device__ inline void read_mem_fence(uint flags) { mem_fence(flags); }
__device__ inline void write_mem_fence(uint flags) { mem_fence(flags); }

//: async_work_group_copy async_gather async_scatter
// The group's items share the copy, and waiting for it is a barrier.
template <class T>
__device__ void copy_in_group(T* to, ulong to_step, const T* from, ulong from_step, ulong count) {
    const uint first = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    for (ulong at = first; at < count; at += blockDim.x * blockDim.y * blockDim.z) {
        to[at * to_step] = from[at * from_step];
    }
}
template <class T>
__device__ uint async_gather(T* to, const T* from, ulong count, ulong stride, uint event) {
    copy_in_group(to, 1, from, stride, count);
    return event;
}
template <class T>
__device__ uint async_scatter(T* to, const T* from, ulong count, ulong stride, uint event) {
    copy_in_group(to, stride, from, 1, count);
    return event;
}
template <class T>
__device__ uint async_work_group_copy(T* to, const T* from, ulong count, uint event) {
    return async_gather(to, from, count, 1, event);
}

//: wait_group_events
__device__ inline void wait_group_events(int, uint*) { __syncthreads(); }

//: prefetch
__device__ inline void prefetch(const void*, ulong) {}
