// For the tests of what the host does around a kernel.
kernel void put(global int* out, int value) { out[get_global_id(0)] = value; }

kernel void pass(global int* in, global int* out) {
    const size_t at = get_global_id(0) + 8 * get_global_id(1);
    out[at] = in[at];
}

kernel void bytes(global uchar* out) { out[get_global_id(0)] = 1; }
