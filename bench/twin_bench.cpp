// Kernels in OpenCL C against their twins in CUDA C++, on one GPU. Each has a warp sum a row.
#include "bench.hpp"

#include <algorithm>
#include <random>

namespace bench {
namespace {

/// -1, 0 and 1, of which even halves hold the sums exactly.
template <class T> std::vector<T> small_numbers(std::size_t count, unsigned seed) {
    const std::array choices{T(-1.0), T(0.0), T(1.0)};
    std::minstd_rand random(seed);
    std::vector<T> numbers(count);
    std::ranges::generate(numbers, [&] { return choices.at(random() % 3); });
    return numbers;
}

/// The kernel takes `inputs`, a buffer for the rows' sums, and `count`.
Measurement compare_twins(Setup& setup, const std::string& name,
                          const std::vector<kiln::Buffer<std::byte>>& inputs, int count,
                          const std::vector<float>& expected) {
    const kiln::Queue queue = setup.device.queue();
    std::vector<kiln::Buffer<float>> results;
    const auto side = [&](const std::string& extension) -> std::function<double()> {
        const kiln::Kernel kernel = setup.device.build(name + extension).kernel(name);
        std::vector<kiln::Argument> arguments;
        arguments.reserve(inputs.size() + 2);
        for (const kiln::Buffer<std::byte>& input : inputs) {
            // To the host, CUDA's half2 is a struct and OpenCL's a vector.
            arguments.push_back(kiln::Argument::buffer(
                kernel.signature().parameters.at(arguments.size()).element, input));
        }
        arguments.emplace_back(results.emplace_back(queue.allocate<float>(expected.size())));
        arguments.emplace_back(count);
        const kiln::Range range{.global = expected.size() * 32, .local = 256};
        return [=] { return device_time(queue, [&] { queue.launch(kernel, range, arguments); }); };
    };
    const Measurement result = compare("ms", "CUDA C++", 21, side(".cl"), side(".cu"));
    for (const kiln::Buffer<float>& sums : results) {
        require(queue.download(sums) == expected, "the sums of " + name);
    }
    return result;
}

void require_cuda(const Setup& setup) {
    if (setup.device.backend() != "cuda") {
        throw Skipped("it needs a CUDA device");
    }
}

Measurement half_product(Setup& setup, std::size_t rows, std::size_t length) {
    require_cuda(setup);
    const auto matrix = small_numbers<kiln::half>(rows * length, 1);
    const auto vector = small_numbers<kiln::half>(length, 2);
    std::vector<float> expected(rows);
    for (std::size_t at = 0; at < matrix.size(); ++at) {
        expected[at / length] += matrix[at] * vector[at % length];
    }
    const kiln::Queue queue = setup.device.queue();
    return compare_twins(
        setup, "half_product",
        {queue.upload(matrix).as<std::byte>(), queue.upload(vector).as<std::byte>()},
        static_cast<int>(length / 2), expected);
}

Measurement sub_group_sums(Setup& setup, std::size_t rows, std::size_t length) {
    require_cuda(setup);
    const auto input = small_numbers<float>(rows * length, 1);
    std::vector<float> expected(rows);
    for (std::size_t at = 0; at < input.size(); ++at) {
        expected[at / length] += input[at];
    }
    return compare_twins(setup, "sub_group_sums",
                         {setup.device.queue().upload(input).as<std::byte>()},
                         static_cast<int>(length / 32), expected);
}

} // namespace

std::vector<Benchmark> twin_benchmarks() {
    // In short rows, finding the ids and the reduction itself count most.
    return {
        {"translated/half", [](Setup& setup) { return half_product(setup, 16384, 4096); }},
        {"translated/half/short-rows",
         [](Setup& setup) { return half_product(setup, 1 << 19, 128); }},
        {"translated/sub-group", [](Setup& setup) { return sub_group_sums(setup, 1 << 16, 1024); }},
        {"translated/sub-group/short-rows",
         [](Setup& setup) { return sub_group_sums(setup, 1 << 21, 32); }}};
}

} // namespace bench
