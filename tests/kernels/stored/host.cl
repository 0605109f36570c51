void add_mirrored(read_only image2d_t image, sampler_t sampler, local float* row, float bias,
                  global float* out) {
    const int2 at = (int2)(get_global_id(0), get_group_id(1));
    const float own = read_imagef(image, sampler, at).x;
    row[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own >= 0) {
        out[at.y * get_global_size(0) + at.x] += row[get_local_size(0) - 1 - at.x] + bias;
    }
}

kernel void mirror(read_only image2d_t image, sampler_t sampler, local float* row, float bias,
                   global float* out) {
    add_mirrored(image, sampler, row, bias, out);
}

kernel void mirror_on_fibers(read_only image2d_t image, sampler_t sampler, local float* row,
                             float bias, global float* out) {
    switch (get_work_dim()) {
    case 2:
        add_mirrored(image, sampler, row, bias, out);
    }
}
