#include <cuda_fp16.h>

// Reverses `count` values through dynamic shared memory.
__global__ void reverse(int* values, int count) {
    extern __shared__ int scratch[];
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
        scratch[i] = values[i];
    }
    __syncthreads();
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
        values[i] = scratch[count - 1 - i];
    }
}

enum class Mode : short { off, on };

__global__ void __launch_bounds__(64) small(__half* out, __half value, bool twice, Mode mode) {
    *out = float(value) * (twice ? 2 : 1) + int(mode);
}
