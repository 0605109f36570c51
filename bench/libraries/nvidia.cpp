#include "cuda_symbols.hpp"
#include "libraries/library.hpp"
#include "libraries/nvidia/module.hpp"

#include <kiln/cuda.hpp>

namespace bench {
namespace {

void* address_of(const Bytes& buffer) {
    return buffer.empty() ? nullptr : kiln::cuda::pointer(buffer);
}

class NvidiaLibrary final : public Library {
public:
    explicit NvidiaLibrary(const kiln::Queue& queue)
        : queue_(queue), stream_(kiln::cuda::stream(queue)),
          module_(::dlopen(product_file("lib/kiln-bench/nvidia.so").c_str(), RTLD_NOW)) {
        if (module_ == nullptr) {
            throw Skipped(std::string("its baseline is the CMake target kiln_bench_nvidia, which "
                                      "needs nvcc, cuFFT and cuBLAS: ") +
                          ::dlerror()); // NOLINT(concurrency-mt-unsafe)
        }
        check_cuda(BENCH_FIND(module_, nvidia_start)(ordinal_of(queue.device()), stream_));
    }

    Run prepare(const ArrayProblem<Bytes>& given) override {
        const ArrayProblem<void*> problem{given.algorithm,
                                          given.type,
                                          given.count,
                                          given.other_count,
                                          given.limit,
                                          address_of(given.in),
                                          address_of(given.second),
                                          address_of(given.out),
                                          address_of(given.second_out),
                                          address_of(given.found)};
        const auto run = given.algorithm >= Algorithm::sort ? BENCH_FIND(module_, nvidia_sort)
                                                            : BENCH_FIND(module_, nvidia_array);
        std::size_t size = 0;
        check_cuda(run(nullptr, &size, &problem, stream_));
        const Bytes scratch = queue_.allocate<std::byte>(size);
        const bool is_thrust =
            given.algorithm >= Algorithm::gather && given.algorithm < Algorithm::sort;
        return {
            is_thrust ? "Thrust" : "CUB",
            [run, problem, size, scratch, address = address_of(scratch),
             stream = stream_]() mutable { check_cuda(run(address, &size, &problem, stream)); }};
    }

    Run fft(const FourierProblem& problem, const Bytes& in, const Bytes& out) override {
        check_cuda(BENCH_FIND(module_, nvidia_plan_fft)(&problem));
        return {"cuFFT",
                [run = BENCH_FIND(module_, nvidia_fft), from = address_of(in), to = address_of(out),
                 is_inverse = problem.is_inverse] { check_cuda(run(from, to, is_inverse)); }};
    }

    Run matmul(const ProductProblem& problem, const Bytes& a, const Bytes& b,
               const Bytes& c) override {
        return {"cuBLAS", [run = BENCH_FIND(module_, nvidia_matmul), problem, of_a = address_of(a),
                           of_b = address_of(b),
                           of_c = address_of(c)] { check_cuda(run(&problem, of_a, of_b, of_c)); }};
    }

private:
    kiln::Queue queue_;
    void* stream_;
    void* module_;
};

} // namespace

std::unique_ptr<Library> make_nvidia_library(const kiln::Queue& queue) {
    return std::make_unique<NvidiaLibrary>(queue);
}

} // namespace bench
