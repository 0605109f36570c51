// A program for nvcc, with its launchers and its `main`.
#include <cuda_runtime.h>
#include <iostream>
#include <vector>

#define CHECK(call) check(call, __LINE__)

struct Range {
    int first, step;
};

namespace {
__global__ void count(int* out, Range range) {
    const int start = range.first;
    out[threadIdx.x] = start + range.step * threadIdx.x;
}
} // namespace

static __global__ void negate(int* values) { values[threadIdx.x] *= -1; }

enum Way { up, down };
template <class T, Way way> __global__ void shift(T* values, T by) {
    values[threadIdx.x] += way == up ? by : -by;
}

__constant__ int bias;
__global__ void add_bias(int* values) { values[threadIdx.x] += bias; }

static int launches = 0;
static cudaStream_t stream;

struct Timer {
    Timer() : event{} { cudaEventCreate(&event); }
    cudaEvent_t event;
};

void check(cudaError_t status, int line) {
    if (status != cudaSuccess) {
        std::cerr << line << ": " << cudaGetErrorString(status) << '\n';
    }
}

template <class T> void start(T* values, unsigned size) {
    count<<<1, size, 0, stream>>>(values, {1, 2});
    negate<<<1, size>>>(values);
    shift<T, down><<<1, size>>>(values, 1);
    launches += 3;
}

int main() {
    const Timer timer;
    std::vector<int> result(4);
    int* values = nullptr;
    CHECK(cudaMalloc(&values, sizeof(int) * result.size()));
    start(values, 4);
    std::cout << launches << '\n';
}
