#include "bench.hpp"
#include "libraries/library.hpp"

#include <kiln/opencl.hpp>

#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>

#ifdef KILN_BENCH_CLFFT
#include <clFFT.h>
#endif

namespace bench {
namespace {

namespace compute = boost::compute;

class OpenClLibrary final : public Library {
public:
    explicit OpenClLibrary(const kiln::Queue& queue) : queue_(kiln::opencl::queue(queue)) {}

    Run sum(const Floats& in, const Floats& result) override {
        return with_boost(
            in, result,
            [](const auto& first, const auto& last, const auto& out,
               compute::command_queue& queue) { compute::reduce(first, last, out, queue); });
    }

    Run inclusive_sum(const Floats& in, const Floats& out) override {
        return with_boost(
            in, out,
            [](const auto& first, const auto& last, const auto& to, compute::command_queue& queue) {
                compute::inclusive_scan(first, last, to, queue);
            });
    }

    Run fft([[maybe_unused]] const Complexes& in, [[maybe_unused]] const Complexes& out,
            [[maybe_unused]] std::size_t length) override {
#ifdef KILN_BENCH_CLFFT
        // Only once: a second clfftTeardown can free the same memory again.
        static const clfftStatus started = [] {
            clfftSetupData setup;
            clfftInitSetupData(&setup);
            return clfftSetup(&setup);
        }();
        static const std::shared_ptr<void> teardown(nullptr, [](void*) { clfftTeardown(); });
        clfftPlanHandle plan = 0;
        const clfftStatus created =
            clfftCreateDefaultPlan(&plan, queue_.get_context(), CLFFT_1D, &length);
        if (created == CLFFT_NOTIMPLEMENTED) {
            throw Skipped("clFFT has no transform of this length");
        }
        require(started == CLFFT_SUCCESS && created == CLFFT_SUCCESS &&
                    clfftSetResultLocation(plan, CLFFT_OUTOFPLACE) == CLFFT_SUCCESS &&
                    clfftSetPlanBatchSize(plan, in.size() / length) == CLFFT_SUCCESS &&
                    clfftBakePlan(plan, 1, &queue_.get(), nullptr, nullptr) == CLFFT_SUCCESS,
                "clFFT's plan");
        plan_ = {nullptr, [plan](void*) mutable { clfftDestroyPlan(&plan); }};
        return {"clFFT", [plan, queue = queue_, from = kiln::opencl::memory(in),
                          to = kiln::opencl::memory(out)]() mutable {
                    require(clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, &queue.get(), 0, nullptr,
                                                  nullptr, &from, &to, nullptr) == CLFFT_SUCCESS,
                            "clFFT's launch");
                }};
#else
        throw Skipped("its baseline needs clFFT");
#endif
    }

    Run matmul(const Floats& /*a*/, const Floats& /*b*/, const Floats& /*c*/,
               std::size_t /*size*/) override {
        throw Skipped("it has a baseline only on CUDA");
    }

private:
    template <class Algorithm>
    Run with_boost(const Floats& in, const Floats& out, Algorithm algorithm) const {
        const compute::buffer from(kiln::opencl::memory(in));
        const compute::buffer to(kiln::opencl::memory(out));
        return {"Boost.Compute", [=, queue = queue_]() mutable {
                    using Iterator = compute::buffer_iterator<float>;
                    algorithm(Iterator(from, 0), Iterator(from, in.size()), Iterator(to, 0), queue);
                }};
    }

    compute::command_queue queue_;
    std::shared_ptr<void> plan_;
};

} // namespace

std::unique_ptr<Library> make_opencl_library(const kiln::Queue& queue) {
    return std::make_unique<OpenClLibrary>(queue);
}

} // namespace bench
