// Threads that share a queue, a plan, a generator or a tuning.

#include "support/algorithms.hpp"

#include <future>
#include <latch>
#include <numeric>
#include <set>

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

constexpr std::size_t sharing_threads = 8;

/// Starts the threads together. Each calls `work` with its number, so many times.
template <class Work> void on_sharing_threads(std::size_t times, const Work& work) {
    std::latch start(sharing_threads);
    std::vector<std::future<void>> threads;
    threads.reserve(sharing_threads);
    for (std::size_t thread = 0; thread < sharing_threads; ++thread) {
        threads.push_back(std::async(std::launch::async, [&, thread] {
            start.arrive_and_wait();
            for (std::size_t time = 0; time < times; ++time) {
                work(thread);
            }
        }));
    }
    std::ranges::for_each(threads, &std::future<void>::get);
}

/// `step` changes a slice in place. So many steps must give the same on threads as one by one.
template <class T, class Step>
void check_steps_stay_whole(const kiln::Queue& queue, const std::vector<T>& values,
                            const Step& step) {
    constexpr std::size_t times = 20;
    const auto slice = queue.allocate<T>(values.size() + 1).slice(1);
    queue.upload(values, slice);
    for (std::size_t time = 0; time < times * sharing_threads; ++time) {
        step(slice);
    }
    const std::vector<T> expected = queue.download(slice);
    REQUIRE((expected != values));
    queue.upload(values, slice);
    on_sharing_threads(times, [&](std::size_t) { step(slice); });
    CHECK(same(queue.download(slice), expected));
}

} // namespace

TEST_CASE("The steps of an algorithm stay together on a queue that threads share", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue queue = device.queue();
    SECTION("transform") {
        check_steps_stay_whole(queue, counting<unsigned>(200), [&](const auto& x) {
            algorithms::transform(queue, x.slice(1), "x * 3 + 1", {{"x", x.slice(0, 199)}});
        });
    }
    SECTION("reduce and scan") {
        const algorithms::Fold<unsigned> fold(device);
        check_steps_stay_whole(queue, counting<unsigned>(20'011),
                               [&](const auto& x) { fold.inclusive_scan(queue, x, x); });
        check_steps_stay_whole(queue, counting<unsigned>(20'011),
                               [&](const auto& x) { fold.reduce(queue, x, x.slice(0, 1)); });
    }
    SECTION("transpose") {
        check_steps_stay_whole(queue, counting<int>(std::size_t{12} * 19),
                               [&](const auto& x) { algorithms::transpose(queue, x, x, 12, 19); });
    }
    SECTION("matmul") {
        const algorithms::MatrixProduct<float> plan(device, {2, 2, 2});
        const auto shear = queue.upload(std::vector<float>{1, 1, 0, 1});
        check_steps_stay_whole(queue, std::vector<float>{1, 2, 3, 4},
                               [&](const auto& x) { plan.run(queue, shear, x, x); });
    }
    SECTION("fft") {
        // Two steps divide by 4, so the values start large.
        const algorithms::Fft<float> plan(device, {2, 2});
        check_steps_stay_whole(queue, std::vector<std::complex<float>>{1e30f, 2e30f, 5e30f, 9e30f},
                               [&](const auto& x) { plan.inverse(queue, x, x); });
    }
}

TEST_CASE("Another thread's plain call doesn't come between a scan's passes", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const algorithms::Fold<int> fold(subject.device());
    constexpr int length = 40'000;
    const auto in = queue.upload(std::vector(length, 1));
    std::atomic<int> mixed = 0;
    on_sharing_threads(100, [&](std::size_t thread) {
        queue.fill(in, static_cast<int>(thread));
        const auto out = queue.allocate<int>(length);
        fold.inclusive_scan(queue, in, out);
        mixed += queue.download(out.slice(length - 1)).front() % length != 0 ? 1 : 0;
    });
    CHECK(mixed == 0);
}

TEST_CASE("Threads that share a plan or a generator each get their own result", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue shared = device.queue();
    const algorithms::Fold<int> fold(device);
    const algorithms::Fft<float> fft(device, 17);
    algorithms::Philox generator;
    std::atomic<int> wrong = 0;
    std::array<std::vector<std::uint32_t>, sharing_threads> drawn;
    on_sharing_threads(10, [&](std::size_t thread) {
        const kiln::Queue queue = thread % 2 == 0 ? shared : device.create_queue();
        const int own = static_cast<int>(thread) + 1;
        wrong += fold.reduce(queue, queue.upload(std::vector(40'000, own))) != 40'000 * own ? 1 : 0;

        const auto data = queue.upload(std::vector(17, std::complex(static_cast<float>(own))));
        fft.forward(queue, data, data);
        wrong += std::lround(queue.download(data).front().real()) != 17L * own ? 1 : 0;

        const auto bits = shared.allocate<std::uint32_t>(4);
        generator.bits(shared, bits);
        drawn.at(thread).push_back(shared.download(bits).front());
    });
    CHECK(wrong == 0);
    std::set<std::uint32_t> distinct;
    for (const std::vector<std::uint32_t>& own : drawn) {
        distinct.insert(own.begin(), own.end());
    }
    CHECK(distinct.size() == 10 * sharing_threads);
}

TEST_CASE("Threads that tune one problem on the same buffers tune it once", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto x = queue.upload(counting<int>(8));
    const algorithms::TuningProblem problem{
        .source =
            kiln::Source::from_text("kernel void k(global int* x) { ++x[get_global_id(0)]; }"),
        .kernel = "k",
        .range = {.global = 8},
        .arguments = {x},
        .candidates = algorithms::combinations({}, {1, 2})};
    std::atomic<int> timed = 0;
    std::atomic<int> dropped = 0;
    on_sharing_threads(1, [&](std::size_t) {
        const algorithms::Tuned tuned = tune(queue, problem);
        timed += tuned.remembered ? 0 : 1;
        dropped += tuned.trials.back().failure.empty() ? 0 : 1;
    });
    CHECK(timed == 1);
    CHECK(dropped == 0);
    CHECK(queue.download(x) == counting<int>(8));
}
