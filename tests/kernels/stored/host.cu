__constant__ float bias;

__global__ void mirror(float* out) {
    extern __shared__ float row[];
    const unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
    row[threadIdx.x] = at + bias;
    __syncthreads();
    out[at] = __shfl_xor_sync(15, row[blockDim.x - 1 - threadIdx.x], 1);
}
