// The manual's examples of the kernel library. check_manual.py keeps the two in step.

#include "support/algorithms.hpp"

using namespace test;

TEST_CASE("The manual's examples of reduce and scan work", "[docs]") {
    using namespace kiln::algorithms;
    const kiln::Queue queue = runtime().device().queue();
    const auto x = queue.upload(std::vector<float>{1, 5, 2});
    const auto y = queue.allocate<float>(x.size());
    const auto flags = queue.upload(std::vector{1, 3, 8});
    {
        float total = reduce(queue, x);
        float largest = reduce(queue, x, Operation::maximum());
        inclusive_scan(queue, x, y);
        int bits = reduce(queue, flags, {.expression = "a | b", .identity = "0", .commutes = true});
        CHECK(std::tuple(total, largest, bits) == std::tuple(8.0f, 5.0f, 11));
    }
    float total = kiln::algorithms::reduce(queue, y);
    CHECK(total == 1 + 6 + 8);
}

TEST_CASE("The manual's examples of start values and accumulators work", "[docs]") {
    using namespace kiln::algorithms;
    const kiln::Queue queue = runtime().device().queue();
    kiln::Buffer<std::uint8_t> pixels = queue.upload(std::vector<std::uint8_t>(1000, 200));
    std::uint8_t wrapped = reduce(queue, pixels);
    std::uint64_t sum = reduce(queue, pixels, std::uint64_t{0});
    kiln::Buffer<int> offsets = queue.allocate<int>(pixels.size());
    exclusive_scan(queue, pixels, offsets, 16);
    CHECK(std::tuple(wrapped, sum) == std::tuple(64, 200'000U));
    CHECK(queue.download(offsets.slice(0, 3)) == std::vector{16, 216, 416});
}

TEST_CASE("The manual's examples of random numbers, transform and the tuner work", "[docs]") {
    using namespace kiln::algorithms;
    const kiln::Queue queue = runtime().device().queue();
    const auto x = queue.allocate<float>(64);
    const auto y = queue.allocate<float>(x.size());
    Philox generator{.seed = 42};
    generator.normal(queue, x);
    generator.uniform(queue, y, -1, 1);
    transform(queue, y, "a * x + y + i", {{"a", 2.0f}, {"x", x}, {"y", y}});

    Tuned tuned = tune(queue, {.source = "saxpy.cl",
                               .kernel = "saxpy",
                               .range = {.global = x.size()},
                               .arguments = {2.0f, x, y},
                               .candidates = combinations({{"UNROLL", {1, 4}}}, {16, 32})});
    queue.launch(tuned.kernel, tuned.range, 2.0f, x, y);
    CHECK(tuned.trials.size() == 4);
    CHECK(std::abs(queue.download(y).back() - (4 * queue.download(x).back()) - 63) <= 1);
}

TEST_CASE("The manual's examples of the FFT and of matrices work", "[docs]") {
    using namespace kiln::algorithms;
    const kiln::Device device = runtime().device();
    const kiln::Queue queue = device.queue();
    const auto signal = queue.upload(std::vector<std::complex<float>>(1000, 1));
    const auto spectrum = queue.allocate<std::complex<float>>(signal.size());
    Fft<float> plan(device, 1000);
    plan.forward(queue, signal, spectrum);
    plan.inverse(queue, spectrum, signal);
    CHECK(std::abs(queue.download(spectrum).front() - 1000.0f) < 1e-3f);
    CHECK(std::abs(queue.download(signal).back() - 1.0f) < 1e-5f);

    constexpr std::size_t rows = 2;
    constexpr std::size_t columns = 3;
    const auto a = queue.upload(counting<float>(rows * columns));
    const auto turned = queue.allocate<float>(a.size());
    const auto c = queue.allocate<float>(rows * rows);
    transpose(queue, a, turned, rows, columns);
    matmul(queue, a, turned, c, {.m = rows, .n = rows, .k = columns});
    CHECK(queue.download(c) == std::vector<float>{5, 14, 14, 50});
}
