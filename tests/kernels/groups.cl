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

// Neither can observe its group. The second also knows the whole range.
kernel void mark(global uint* visits, int4 first, int4 size) {
    const int3 at = (int3)(get_global_id(0), get_global_id(1), get_global_id(2)) - first.xyz;
    atomic_inc(&visits[all(at < size.xyz) ? at.x + size.x * (at.y + size.y * at.z) : 0]);
}

kernel void mark_by_size(global uint* visits, int4 first, int4 size) {
    mark(visits, (int4)(get_global_offset(0), get_global_offset(1), get_global_offset(2), 0),
         (int4)(get_global_size(0), get_global_size(1), get_global_size(2), 0));
}

// The last item tells where it is.
kernel void last_item(global ulong* out) {
    for (uint axis = 0; axis < 3; ++axis) {
        if (get_global_id(axis) + 1 != get_global_offset(axis) + get_global_size(axis)) {
            return;
        }
    }
    for (uint axis = 0; axis < 3; ++axis) {
        *out++ = get_group_id(axis);
        *out++ = get_num_groups(axis);
    }
    *out = get_work_dim();
}
