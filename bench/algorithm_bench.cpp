#include "bench.hpp"
#include "libraries/library.hpp"

#include <kiln/algorithms.hpp>

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

namespace algorithms = kiln::algorithms;
using Floats = Library::Floats;

bool on_gpu(const Setup& setup) { return setup.device.type() == kiln::DeviceType::gpu; }

/// 1 GiB of them on a GPU.
std::size_t float_count(const Setup& setup) {
    return std::size_t{1} << (on_gpu(setup) ? 28U : 24U);
}

std::unique_ptr<Library> library_for(const Setup& setup) {
#ifdef KILN_BENCH_CUDA
    if (setup.device.backend() == "cuda") {
        return make_nvidia_library(setup.device.queue());
    }
#endif
#ifdef KILN_BENCH_OPENCL
    if (setup.device.backend() == "opencl") {
        return make_opencl_library(setup.device.queue());
    }
#endif
    throw Skipped("there is no library to compare with on " + setup.device.backend());
}

Measurement race(const Setup& setup, const std::function<void()>& own, const Library::Run& other) {
    const kiln::Queue queue = setup.device.queue();
    return compare(
        "ms", other.name, on_gpu(setup) ? 11 : 5, [&] { return device_time(queue, own); },
        [&] { return device_time(queue, other.queue); });
}

Floats random_floats(const Setup& setup, std::size_t count, std::uint64_t seed = 0) {
    Floats values = setup.device.queue().allocate<float>(count);
    algorithms::Philox{seed}.uniform(setup.device.queue(), values, -1, 1);
    return values;
}

Floats zeros(const Setup& setup, std::size_t count) {
    Floats values = setup.device.queue().allocate<float>(count);
    setup.device.queue().fill(values, 0);
    return values;
}

/// Checks the start, the middle and the end of a result against the baseline's.
void require_near(const kiln::Queue& queue, const Floats& own, const Floats& other) {
    const std::size_t count = std::min<std::size_t>(own.size(), 1U << 20U);
    for (const std::size_t first : {std::size_t{0}, (own.size() - count) / 2, own.size() - count}) {
        const std::vector<float> got = queue.download(own.slice(first, count));
        const std::vector<float> wanted = queue.download(other.slice(first, count));
        double error = 0;
        double size = 0;
        for (std::size_t index = 0; index < count; ++index) {
            error += std::pow(got[index] - wanted[index], 2);
            size += std::pow(wanted[index], 2);
        }
        require(size > 0 && std::sqrt(error / size) < 1e-5, "the two results differ");
    }
}

/// The input has so few ones among its zeros that every sum is exact.
Measurement fold(Setup& setup, bool is_scan) {
    const std::unique_ptr<Library> library = library_for(setup);
    const kiln::Queue queue = setup.device.queue();
    std::vector<float> sums(float_count(setup));
    for (std::size_t index = 0; index < sums.size(); ++index) {
        sums[index] = static_cast<std::uint32_t>(index * 2654435761U) >> 27U == 0 ? 1 : 0;
    }
    const Floats in = queue.upload(sums);
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    sums.erase(sums.begin(), is_scan ? sums.begin() : sums.end() - 1);

    const Floats own = zeros(setup, sums.size());
    const Floats other = zeros(setup, sums.size());
    const algorithms::Fold<float> plan(setup.device);
    Measurement result = race(
        setup, [&] { is_scan ? plan.inclusive_scan(queue, in, own) : plan.reduce(queue, in, own); },
        is_scan ? library->inclusive_sum(in, other) : library->sum(in, other));
    require(queue.download(own) == sums, "Kiln's sums");
    require(queue.download(other) == sums, "the baseline's sums");
    return result;
}

Measurement fft(Setup& setup, std::size_t length) {
    using Complex = std::complex<float>;
    const std::unique_ptr<Library> library = library_for(setup);
    const kiln::Queue queue = setup.device.queue();
    const std::size_t count = float_count(setup) / (on_gpu(setup) ? 2 : 8) / length * length;
    const auto in = random_floats(setup, 2 * count).as<Complex>();
    const Floats own = zeros(setup, 2 * count);
    const Floats other = zeros(setup, 2 * count);
    const Library::Run baseline = library->fft(in, other.as<Complex>(), length);
    const algorithms::Fft<float> plan(setup.device, length);
    Measurement result = race(setup, [&] { plan.forward(queue, in, own.as<Complex>()); }, baseline);
    require_near(queue, own, other);
    return result;
}

Measurement beside_copy(Setup& setup, bool transposes) {
    const kiln::Queue queue = setup.device.queue();
    const auto side = static_cast<std::size_t>(std::sqrt(float_count(setup)));
    const Floats in = random_floats(setup, side * side);
    const Floats own = zeros(setup, in.size());
    const Floats copy = zeros(setup, in.size());
    const auto with_kiln = [&] {
        transposes ? algorithms::transpose(queue, in, own, side, side)
                   : algorithms::transform(queue, own, "a * x + 1", {{"a", 2.0f}, {"x", in}});
    };
    Measurement result = race(setup, with_kiln, {"a copy", [&] { queue.copy(in, copy); }});

    const std::vector<float> original = queue.download(copy);
    const std::vector<float> got = queue.download(own);
    bool is_right = original.back() != 0;
    for (std::size_t at = 0; at < got.size(); at += 7) {
        is_right = is_right && got[at] == (transposes ? original[(at % side * side) + (at / side)]
                                                      : (2 * original[at]) + 1);
    }
    require(is_right, "Kiln's result");
    return result;
}

Measurement matmul(Setup& setup) {
    constexpr std::size_t size = 4096;
    const std::unique_ptr<Library> library = library_for(setup);
    const kiln::Queue queue = setup.device.queue();
    const Floats a = random_floats(setup, size * size, 1);
    const Floats b = random_floats(setup, size * size, 2);
    const Floats own = zeros(setup, size * size);
    const Floats other = zeros(setup, size * size);
    const Library::Run baseline = library->matmul(a, b, other, size);
    const algorithms::MatrixProduct<float> plan(setup.device, {size, size, size},
                                                algorithms::Tuning::if_needed);
    Measurement result = race(setup, [&] { plan.run(queue, a, b, own); }, baseline);
    require_near(queue, own, other);
    return result;
}

} // namespace

std::vector<Benchmark> algorithm_benchmarks() {
    std::vector<Benchmark> rows{
        {"reduce", [](Setup& setup) { return fold(setup, false); }},
        {"scan", [](Setup& setup) { return fold(setup, true); }},
        {"transform", [](Setup& setup) { return beside_copy(setup, false); }},
        {"transpose", [](Setup& setup) { return beside_copy(setup, true); }},
        {"matmul", matmul}};
    for (const std::size_t length : {256U, 1000U, 1024U, 4096U, 1009U, 1U << 20U}) {
        rows.push_back({"fft/" + std::to_string(length),
                        [length](Setup& setup) { return fft(setup, length); }});
    }
    return rows;
}

} // namespace bench
