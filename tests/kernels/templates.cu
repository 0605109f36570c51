namespace sums {

template <class T, unsigned Size> __global__ void reduce(const T* values, T* total) {
    __shared__ T staged[Size];
    staged[threadIdx.x] = values[blockIdx.x * Size + threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0) {
        T sum = 0;
        for (const T value : staged) {
            sum += value;
        }
        total[blockIdx.x] = sum;
    }
}

} // namespace sums

__device__ const int primes[] = {2, 3, 5};

extern "C" __global__ void prime(int* out) { *out = primes[*out]; }

#ifdef WITH_VARIABLES
__constant__ float weights[3];
namespace state {
static __device__ int launches = 10;
}

template <int Index> __global__ void weigh(float* out) {
    *out = weights[Index] * ++state::launches;
}
#endif
