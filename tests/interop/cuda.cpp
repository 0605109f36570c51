#include "support/devices.hpp"
#include "support/process.hpp"

#include <kiln/cuda.hpp>

#include <cudaTypedefs.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>

using namespace test;

namespace {

/// The suite must start where there is no CUDA, so it links none.
template <class Function> Function from_library(const std::string& library, const char* name) {
    void* const handle = ::dlopen(library.c_str(), RTLD_NOW);
    REQUIRE(handle != nullptr);
    return reinterpret_cast<Function>(::dlsym(handle, name));
}

#define RUNTIME(name)                                                                              \
    from_library<decltype(&(name))>("libcudart.so." + std::to_string(CUDART_VERSION / 1000), #name)

CUcontext current_context() {
    CUcontext context = nullptr;
    REQUIRE(from_library<PFN_cuCtxGetCurrent_v4000>("libcuda.so.1", "cuCtxGetCurrent")(&context) ==
            CUDA_SUCCESS);
    return context;
}

} // namespace

TEST_CASE("The CUDA runtime's memory and streams come in, and Kiln holds their owner long enough",
          "[gpu]") {
    FOR_EACH(cuda_gpus());
    const kiln::Device device = subject.device();
    void* memory = nullptr;
    cudaStream_t stream = nullptr;
    REQUIRE(RUNTIME(cudaSetDevice)(kiln::cuda::device(device)) == cudaSuccess);
    REQUIRE(RUNTIME(cudaMalloc)(&memory, 64) == cudaSuccess);
    REQUIRE(RUNTIME(cudaStreamCreate)(&stream) == cudaSuccess);
    REQUIRE(RUNTIME(cudaMemsetAsync)(memory, 0, 64, stream) == cudaSuccess);
    CHECK(current_context() == kiln::cuda::context(device));
    auto* const words = static_cast<unsigned*>(memory);

    cudaError_t state_at_release = cudaErrorUnknown;
    const kiln::Queue queue = kiln::cuda::wrap_stream(device, stream);
    {
        const std::shared_ptr<void> owner(
            memory, [&](void*) { state_at_release = RUNTIME(cudaStreamQuery)(stream); });
        const kiln::Buffer<unsigned> slice =
            kiln::cuda::wrap_buffer(device, words, 16, owner).slice(3);
        CHECK(kiln::cuda::pointer(slice) == words + 3);
        queue.launch(subject.kernel("basic", "slow"), {.global = 1}, slice, 5'000'000U);
    }
    CHECK(state_at_release == cudaSuccess);
    unsigned expected = 0;
    for (int step = 0; step < 5'000'000; ++step) {
        expected = (expected * 1664525U) + 1013904223U + (expected >> 31U);
    }
    unsigned result = 0;
    const kiln::Event done = queue.record();
    REQUIRE(RUNTIME(cudaEventSynchronize)(kiln::cuda::event(done)) == cudaSuccess);
    REQUIRE(RUNTIME(cudaMemcpy)(&result, words + 3, sizeof result, cudaMemcpyDeviceToHost) ==
            cudaSuccess);
    CHECK(result == expected);
    CHECK(kiln::cuda::wrap_stream(device, nullptr)
              .download(kiln::cuda::wrap_buffer(device, words + 3, 1))
              .front() == expected);

    CHECK_THROWS_WITH(kiln::cuda::wrap_buffer(device, words, 1 << 28),
                      has("bytes follow the pointer"));
    CHECK_THROWS_WITH(kiln::cuda::wrap_buffer(device, &result, 1),
                      has("not to memory that this device can reach"));
    const auto wide = kiln::Source::from_text("kernel void k(global uint4* x) {}");
    CHECK_THROWS_WITH(queue.launch(device.build(wide).kernel("k"), {.global = 1},
                                   kiln::cuda::wrap_buffer(device, words + 1, 4)),
                      has("not a multiple of 16"));
}

TEST_CASE("A thread's own CUDA context stays current, and isn't Kiln's", "[gpu]") {
    FOR_EACH(cuda_gpus());
    const kiln::Device device = subject.device(kiln::Runtime(kiln::Config::defaults()));
    using Create = CUresult (*)(CUcontext*, unsigned, CUdevice);
    CUcontext own = nullptr;
    CUstream own_stream = nullptr;
    REQUIRE(from_library<Create>("libcuda.so.1", "cuCtxCreate_v2")(
                &own, 0, kiln::cuda::device(device)) == CUDA_SUCCESS);
    REQUIRE(from_library<PFN_cuStreamCreate_v2000>("libcuda.so.1", "cuStreamCreate")(
                &own_stream, 0) == CUDA_SUCCESS);

    const kiln::Program program =
        device.build(kiln::Source::from_text(subject.storing("7"), "seven.cu"));
    CHECK(stored_by(device, program) == 7);
    const kiln::Queue on_default_stream = kiln::cuda::wrap_stream(device, nullptr);
    const kiln::Buffer<int> out = on_default_stream.upload(std::array{0});
    on_default_stream.launch(program.kernel("k"), {.global = 1}, out);
    CHECK(on_default_stream.download(out).front() == 7);
    CHECK_THROWS_WITH(kiln::cuda::wrap_stream(device, own_stream), has("primary context"));
    CHECK(current_context() == own);
    from_library<PFN_cuCtxDestroy_v4000>("libcuda.so.1", "cuCtxDestroy_v2")(own);
}

TEST_CASE("kiln-cublas passes a buffer between a kernel and cuBLAS", "[gpu]") {
    FOR_EACH(cuda_gpus());
    if (!exists(product("bin/kiln-cublas"))) {
        skip("the cuBLAS sample, which was not built");
        return;
    }
    const Finished result = run({product("bin/kiln-cublas")});
    CHECK_THAT(result.out + result.err, has(": 31 52 73 94\n"));
}
