// Each sub-group sums `rounds` stretches of the input, with one reduction for each.
kernel void sub_group_sums(global const float* restrict in, global float* restrict out,
                           int rounds) {
    const int team = get_group_id(0) * get_num_sub_groups() + get_sub_group_id();
    float total = 0;
    for (int round = 0; round < rounds; ++round) {
        total += sub_group_reduce_add(in[(team * rounds + round) * 32 + get_sub_group_local_id()]);
    }
    if (get_sub_group_local_id() == 0) {
        out[team] = total;
    }
}
