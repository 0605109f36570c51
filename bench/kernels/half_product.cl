#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// A matrix of halves times a vector, with a sub-group for each row. `pairs` is half a row's length.
kernel void half_product(global const half2* restrict matrix, global const half2* restrict vector,
                         global float* restrict out, int pairs) {
    const int row = get_group_id(0) * get_num_sub_groups() + get_sub_group_id();
    half2 sum = 0;
    for (int at = get_sub_group_local_id(); at < pairs; at += get_max_sub_group_size()) {
        sum = fma(matrix[(size_t)row * pairs + at], vector[at], sum);
    }
    const float total = sub_group_reduce_add((float)sum.x + (float)sum.y);
    if (get_sub_group_local_id() == 0) {
        out[row] = total;
    }
}
