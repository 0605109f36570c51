// The twin of sub_group_sums.cl.
extern "C" __global__ void sub_group_sums(const float* __restrict__ in, float* __restrict__ out,
                                          int rounds) {
    const int team = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
    float total = 0;
    for (int round = 0; round < rounds; ++round) {
        float sum = in[(team * rounds + round) * 32 + threadIdx.x % 32];
        for (int distance = 16; distance > 0; distance /= 2) {
            sum += __shfl_xor_sync(~0U, sum, distance);
        }
        total += sum;
    }
    if (threadIdx.x % 32 == 0) {
        out[team] = total;
    }
}
