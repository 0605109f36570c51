#include <cuda_fp16.h>

// The twin of half_product.cl.
extern "C" __global__ void half_product(const half2* __restrict__ matrix,
                                        const half2* __restrict__ vector, float* __restrict__ out,
                                        int pairs) {
    const int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
    half2 sum = __float2half2_rn(0);
    for (int at = threadIdx.x % 32; at < pairs; at += 32) {
        sum = __hfma2(matrix[(size_t)row * pairs + at], vector[at], sum);
    }
    float total = __low2float(sum) + __high2float(sum);
    for (int distance = 16; distance > 0; distance /= 2) {
        total += __shfl_xor_sync(~0U, total, distance);
    }
    if (threadIdx.x % 32 == 0) {
        out[row] = total;
    }
}
