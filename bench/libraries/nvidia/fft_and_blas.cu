#include "module.hpp"

#include <cublas_v2.h>
#include <cufftXt.h>

#include <optional>
#include <vector>

namespace {

cudaStream_t own_stream = nullptr;
cublasHandle_t blas = nullptr;
std::optional<cufftHandle> plan;

} // namespace

int nvidia_start(int device, void* stream) {
    own_stream = static_cast<cudaStream_t>(stream);
    return cudaSetDevice(device);
}

int nvidia_plan_fft(const bench::FourierProblem* problem) {
    if (plan) {
        cufftDestroy(*plan);
    }
    // cuFFT lists the width last.
    std::vector<int> lengths;
    for (const std::size_t length : problem->lengths) {
        if (length != 0) {
            lengths.insert(lengths.begin(), static_cast<int>(length));
        }
    }
    const bool is_double = problem->is_double;
    const cufftType type = !problem->is_real     ? (is_double ? CUFFT_Z2Z : CUFFT_C2C)
                           : problem->is_inverse ? (is_double ? CUFFT_Z2D : CUFFT_C2R)
                                                 : (is_double ? CUFFT_D2Z : CUFFT_R2C);
    const int batch = static_cast<int>(problem->batch);
    int* const layout = problem->is_interleaved ? lengths.data() : nullptr;
    const cufftResult result =
        cufftPlanMany(&plan.emplace(), static_cast<int>(lengths.size()), lengths.data(), layout,
                      batch, 1, layout, batch, 1, type, batch);
    return result != CUFFT_SUCCESS ? result : cufftSetStream(*plan, own_stream);
}

int nvidia_fft(void* in, void* out, bool is_inverse) {
    return cufftXtExec(*plan, in, out, is_inverse ? CUFFT_INVERSE : CUFFT_FORWARD);
}

// The default math mode has no TF32, and halves are summed as floats. cuBLAS counts by columns, so
// it is given b and then a.
int nvidia_matmul(const bench::ProductProblem* problem, const void* a, const void* b, void* c) {
    if (blas == nullptr && (cublasCreate(&blas) != 0 || cublasSetStream(blas, own_stream) != 0)) {
        return CUBLAS_STATUS_NOT_INITIALIZED;
    }
    const bool is_double = problem->type == bench::ElementKind::float64;
    const cudaDataType type = is_double                                      ? CUDA_R_64F
                              : problem->type == bench::ElementKind::float32 ? CUDA_R_32F
                                                                             : CUDA_R_16F;
    const cublasComputeType_t sum = is_double ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F;
    const double doubles[] = {1, problem->beta};
    const float floats[] = {1, static_cast<float>(problem->beta)};
    const void* const alpha = is_double ? static_cast<const void*>(&doubles[0]) : &floats[0];
    const void* const beta = is_double ? static_cast<const void*>(&doubles[1]) : &floats[1];
    const int m = static_cast<int>(problem->m);
    const int n = static_cast<int>(problem->n);
    const int k = static_cast<int>(problem->k);
    const cublasOperation_t of_a = problem->transpose_a ? CUBLAS_OP_T : CUBLAS_OP_N;
    const cublasOperation_t of_b = problem->transpose_b ? CUBLAS_OP_T : CUBLAS_OP_N;
    const int lda = problem->transpose_a ? m : k;
    const int ldb = problem->transpose_b ? k : n;
    if (problem->batch == 1) {
        return cublasGemmEx(blas, of_b, of_a, n, m, k, alpha, b, type, ldb, a, type, lda, beta, c,
                            type, n, sum, CUBLAS_GEMM_DEFAULT);
    }
    return cublasGemmStridedBatchedEx(blas, of_b, of_a, n, m, k, alpha, b, type, ldb, 1LL * k * n,
                                      a, type, lda, 1LL * m * k, beta, c, type, n, 1LL * m * n,
                                      static_cast<int>(problem->batch), sum, CUBLAS_GEMM_DEFAULT);
}
