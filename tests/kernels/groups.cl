kernel void reverse(global int* values, local int* scratch) {
    const size_t i = get_local_id(0);
    scratch[i] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] = scratch[get_local_size(0) - 1 - i];
}

__attribute__((reqd_work_group_size(8, 2, 1))) kernel void fixed(global int* out) {
    *out = get_local_size(0) * 10 + get_local_size(1);
}

kernel void ids(global ulong* out, float3 scale) {
    out[get_global_id(0) - get_global_offset(0)] = get_global_id(0) * (ulong)scale.z;
}
