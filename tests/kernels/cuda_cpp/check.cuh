// As language/check.h. Each test runs as one block of 16 x 5 threads: two warps and a half.
#define TEST(name) extern "C" __global__ void name(int* report, int zero)
#define CHECK(...) (atomicAdd(report, 1), (__VA_ARGS__) ? 0 : (report[2 + atomicAdd(report + 1, 1) % 62] = __LINE__))

__device__ inline int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }
