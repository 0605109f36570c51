__global__ void saxpy(float a, const float* x, float* y) {
    const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    y[i] += a * x[i];
}

extern "C" __global__ void visit(unsigned* visits, unsigned* group) {
    const size_t x = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    const size_t y = blockIdx.y * size_t{blockDim.y} + threadIdx.y;
    const size_t z = blockIdx.z * size_t{blockDim.z} + threadIdx.z;
    atomicAdd(&visits[x + gridDim.x * blockDim.x * (y + gridDim.y * blockDim.y * z)], 1);
    if (x + y + z == 0) {
        group[0] = blockDim.x;
        group[1] = blockDim.y;
        group[2] = blockDim.z;
    }
}

__global__ void slow(unsigned* value, unsigned steps) {
    unsigned state = *value;
    for (unsigned step = 0; step < steps; ++step) {
        state = state * 1664525u + 1013904223u + (state >> 31);
    }
    *value = state;
}

__global__ void nothing() {}
