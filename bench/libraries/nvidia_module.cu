#include "nvidia_module.hpp"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cublas_v2.h>
#include <cufft.h>

#include <optional>

namespace {

cudaStream_t own_stream = nullptr;
cublasHandle_t blas = nullptr;
std::optional<cufftHandle> plan;

} // namespace

int nvidia_start(int device, void* stream) {
    own_stream = static_cast<cudaStream_t>(stream);
    return cudaSetDevice(device);
}

int nvidia_sum(void* scratch, std::size_t* scratch_size, const float* in, float* result,
               int count) {
    return cub::DeviceReduce::Sum(scratch, *scratch_size, in, result, count, own_stream);
}

int nvidia_inclusive_sum(void* scratch, std::size_t* scratch_size, const float* in, float* out,
                         int count) {
    return cub::DeviceScan::InclusiveSum(scratch, *scratch_size, in, out, count, own_stream);
}

int nvidia_plan_fft(int length, int batch) {
    if (plan) {
        cufftDestroy(*plan);
    }
    const cufftResult result = cufftPlan1d(&plan.emplace(), length, CUFFT_C2C, batch);
    return result != CUFFT_SUCCESS ? result : cufftSetStream(*plan, own_stream);
}

int nvidia_fft(void* in, void* out) {
    return cufftExecC2C(*plan, static_cast<cufftComplex*>(in), static_cast<cufftComplex*>(out),
                        CUFFT_FORWARD);
}

// The default math mode has no TF32. cuBLAS counts by columns, so it is given b and then a.
int nvidia_matmul(const float* a, const float* b, float* c, int size) {
    if (blas == nullptr && (cublasCreate(&blas) != 0 || cublasSetStream(blas, own_stream) != 0)) {
        return CUBLAS_STATUS_NOT_INITIALIZED;
    }
    const float one = 1;
    const float zero = 0;
    return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, size, size, size, &one, b, size, a, size,
                       &zero, c, size);
}
