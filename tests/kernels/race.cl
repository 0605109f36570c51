// Without BARRIER, an item reads what its neighbour may not have written yet.
kernel void neighbour(global int* out) {
    local int shared[64];
    const size_t id = get_local_id(0);
    shared[id] = id;
#ifdef BARRIER
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    out[id] = shared[63 - id];
}
