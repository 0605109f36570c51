// The mean of a cell and its four neighbours, in a field with a margin of one cell.
kernel void stencil(global const float* in, global float* out, int width) {
    const int x = get_global_id(0) + 1;
    const int y = get_global_id(1) + 1;
    const int at = y * width + x;
    out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
}
