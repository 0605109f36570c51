#include "libraries/library.hpp"

#include <kiln/opencl.hpp>

#ifdef KILN_BENCH_CLFFT
#include <clFFT.h>
#endif
#ifdef KILN_BENCH_CLBLAST
#include <clblast.h>
#endif

#include <algorithm>

namespace bench {
namespace {

#ifdef KILN_BENCH_CLFFT
/// Tells clFFT how the arrays lie, and what they hold.
bool describe(clfftPlanHandle plan, const FourierProblem& problem, clfftDim rank) {
    const std::size_t step = problem.is_interleaved ? problem.batch : 1;
    const auto [width, height, depth] = problem.lengths;
    const auto strides_for = [&, rows = std::max<std::size_t>(height, 1),
                              layers = std::max<std::size_t>(depth, 1)](std::size_t row) {
        return std::array{step, row, row * rows, problem.is_interleaved ? 1 : row * rows * layers};
    };
    std::array in = strides_for(width);
    std::array out = strides_for(problem.is_real ? (width / 2) + 1 : width);
    clfftLayout from = problem.is_real ? CLFFT_REAL : CLFFT_COMPLEX_INTERLEAVED;
    clfftLayout to = problem.is_real ? CLFFT_HERMITIAN_INTERLEAVED : CLFFT_COMPLEX_INTERLEAVED;
    if (problem.is_inverse) {
        std::swap(in, out);
        std::swap(from, to);
    }
    const std::array results{
        clfftSetPlanPrecision(plan, problem.is_double ? CLFFT_DOUBLE : CLFFT_SINGLE),
        clfftSetLayout(plan, from, to),
        clfftSetResultLocation(plan, CLFFT_OUTOFPLACE),
        clfftSetPlanBatchSize(plan, problem.batch),
        clfftSetPlanInStride(plan, rank, in.data()),
        clfftSetPlanOutStride(plan, rank, out.data()),
        clfftSetPlanDistance(plan, in.back(), out.back()),
        clfftSetPlanScale(plan, CLFFT_BACKWARD, 1)};
    return std::ranges::count(results, CLFFT_SUCCESS) == std::ssize(results);
}
#endif

class OpenClLibrary final : public Library {
public:
    explicit OpenClLibrary(const kiln::Queue& queue) : queue_(queue) {}

    Run prepare(const ArrayProblem<Bytes>& problem) override {
        return prepare_with_boost(queue_, problem);
    }

    Run fft([[maybe_unused]] const FourierProblem& problem, [[maybe_unused]] const Bytes& in,
            [[maybe_unused]] const Bytes& out) override {
#ifdef KILN_BENCH_CLFFT
        // Only once: a second clfftTeardown can free the same memory again.
        static const clfftStatus started = [] {
            clfftSetupData setup;
            clfftInitSetupData(&setup);
            return clfftSetup(&setup);
        }();
        static const std::shared_ptr<void> teardown(nullptr, [](void*) { clfftTeardown(); });
        const auto rank = static_cast<clfftDim>(3 - std::ranges::count(problem.lengths, 0));
        cl_command_queue queue = kiln::opencl::queue(queue_);
        clfftPlanHandle plan = 0;
        const clfftStatus created = clfftCreateDefaultPlan(
            &plan, kiln::opencl::context(queue_.device()), rank, problem.lengths.data());
        if (created == CLFFT_NOTIMPLEMENTED) {
            throw Skipped("clFFT has no transform of this length");
        }
        require(started == CLFFT_SUCCESS && created == CLFFT_SUCCESS &&
                    describe(plan, problem, rank) &&
                    clfftBakePlan(plan, 1, &queue, nullptr, nullptr) == CLFFT_SUCCESS,
                "clFFT's plan");
        plan_ = {nullptr, [plan](void*) mutable { clfftDestroyPlan(&plan); }};
        return {"clFFT",
                [plan, queue, from = kiln::opencl::memory(in), to = kiln::opencl::memory(out),
                 direction = problem.is_inverse ? CLFFT_BACKWARD : CLFFT_FORWARD]() mutable {
                    require(clfftEnqueueTransform(plan, direction, 1, &queue, 0, nullptr, nullptr,
                                                  &from, &to, nullptr) == CLFFT_SUCCESS,
                            "clFFT's launch");
                }};
#else
        throw Skipped("its baseline needs clFFT");
#endif
    }

    Run matmul([[maybe_unused]] const ProductProblem& problem, [[maybe_unused]] const Bytes& a,
               [[maybe_unused]] const Bytes& b, [[maybe_unused]] const Bytes& c) override {
#ifdef KILN_BENCH_CLBLAST
        if (problem.type == ElementKind::float16) {
            throw Skipped("CLBlast would sum in halves");
        }
        return problem.type == ElementKind::float32 ? with_clblast<float>(problem, a, b, c)
                                                    : with_clblast<double>(problem, a, b, c);
#else
        throw Skipped("its baseline needs CLBlast");
#endif
    }

private:
#ifdef KILN_BENCH_CLBLAST
    template <class T>
    Run with_clblast(const ProductProblem& problem, const Bytes& a, const Bytes& b,
                     const Bytes& c) const {
        return {"CLBlast",
                [problem, queue = kiln::opencl::queue(queue_), of_a = kiln::opencl::memory(a),
                 of_b = kiln::opencl::memory(b), of_c = kiln::opencl::memory(c)]() mutable {
                    const auto [type, m, n, k, batch, transpose_a, transpose_b, beta] = problem;
                    const auto how = [](bool transposes) {
                        return transposes ? clblast::Transpose::kYes : clblast::Transpose::kNo;
                    };
                    const auto layout = clblast::Layout::kRowMajor;
                    const std::size_t lda = transpose_a ? m : k;
                    const std::size_t ldb = transpose_b ? k : n;
                    const clblast::StatusCode status =
                        batch == 1 ? clblast::Gemm<T>(layout, how(transpose_a), how(transpose_b), m,
                                                      n, k, 1, of_a, 0, lda, of_b, 0, ldb,
                                                      static_cast<T>(beta), of_c, 0, n, &queue)
                                   : clblast::GemmStridedBatched<T>(
                                         layout, how(transpose_a), how(transpose_b), m, n, k, 1,
                                         of_a, 0, lda, m * k, of_b, 0, ldb, k * n,
                                         static_cast<T>(beta), of_c, 0, n, m * n, batch, &queue);
                    require(status == clblast::StatusCode::kSuccess, "CLBlast's launch");
                }};
    }
#endif

    kiln::Queue queue_;
    std::shared_ptr<void> plan_;
};

} // namespace

std::unique_ptr<Library> make_opencl_library(const kiln::Queue& queue) {
    return std::make_unique<OpenClLibrary>(queue);
}

} // namespace bench
