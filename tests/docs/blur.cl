kernel void blur(global const float* in, global float* out) {
    const int i = get_global_id(0);
    out[i] = (in[i] + in[i + 1]) / 2;
}
