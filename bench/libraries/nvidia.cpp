#include "bench.hpp"
#include "cuda_symbols.hpp"
#include "libraries/library.hpp"
#include "libraries/nvidia_module.hpp"

#include <kiln/cuda.hpp>

namespace bench {
namespace {

class NvidiaLibrary final : public Library {
public:
    explicit NvidiaLibrary(const kiln::Queue& queue)
        : queue_(queue),
          module_(::dlopen(product_file("lib/kiln-bench/nvidia.so").c_str(), RTLD_NOW)) {
        if (module_ == nullptr) {
            throw Skipped(std::string("its baseline needs nvcc, cuFFT and cuBLAS: ") +
                          ::dlerror()); // NOLINT(concurrency-mt-unsafe)
        }
        check_cuda(BENCH_FIND(module_, nvidia_start)(ordinal_of(queue.device()),
                                                     kiln::cuda::stream(queue)));
    }

    Run sum(const Floats& in, const Floats& result) override {
        return with_cub(BENCH_FIND(module_, nvidia_sum), in, result);
    }
    Run inclusive_sum(const Floats& in, const Floats& out) override {
        return with_cub(BENCH_FIND(module_, nvidia_inclusive_sum), in, out);
    }

    Run fft(const Complexes& in, const Complexes& out, std::size_t length) override {
        check_cuda(BENCH_FIND(module_, nvidia_plan_fft)(static_cast<int>(length),
                                                        static_cast<int>(in.size() / length)));
        return {"cuFFT", [=, run = BENCH_FIND(module_, nvidia_fft)] {
                    check_cuda(run(kiln::cuda::pointer(in), kiln::cuda::pointer(out)));
                }};
    }

    Run matmul(const Floats& a, const Floats& b, const Floats& c, std::size_t size) override {
        return {"cuBLAS", [=, run = BENCH_FIND(module_, nvidia_matmul)] {
                    check_cuda(run(kiln::cuda::pointer(a), kiln::cuda::pointer(b),
                                   kiln::cuda::pointer(c), static_cast<int>(size)));
                }};
    }

private:
    Run with_cub(decltype(&nvidia_sum) run, const Floats& in, const Floats& out) const {
        const auto count = static_cast<int>(in.size());
        std::size_t size = 0;
        check_cuda(run(nullptr, &size, nullptr, nullptr, count));
        return {"CUB", [=, scratch = queue_.allocate<std::byte>(size)]() mutable {
                    check_cuda(run(kiln::cuda::pointer(scratch), &size, kiln::cuda::pointer(in),
                                   kiln::cuda::pointer(out), count));
                }};
    }

    kiln::Queue queue_;
    void* module_;
};

} // namespace

std::unique_ptr<Library> make_nvidia_library(const kiln::Queue& queue) {
    return std::make_unique<NvidiaLibrary>(queue);
}

} // namespace bench
