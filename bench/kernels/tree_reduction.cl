// The sum of each group's values.
kernel void reduce(global const float* values, global float* sums, local float* partial) {
    const size_t own = get_local_id(0);
    partial[own] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t distance = get_local_size(0) / 2; distance > 0; distance /= 2) {
        if (own < distance) {
            partial[own] += partial[own + distance];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (own == 0) {
        sums[get_group_id(0)] = partial[0];
    }
}
