#include "support/algorithms.hpp"

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

constexpr std::size_t huge = (std::size_t{1} << 31U) + 65'536;

/// The GPUs that hold several buffers of `huge` complex floats.
std::vector<Subject> large_gpus() {
    std::vector<Subject> all = opencl_c_subjects();
    std::erase_if(all, [](const Subject& subject) {
        const kiln::Device device = subject.device();
        return device.type() != kiln::DeviceType::gpu ||
               device.limits().max_allocation < 8 * huge || device.limits().memory < 28 * huge;
    });
    if (all.empty()) {
        skip("the algorithms above 2^31 elements: there is no GPU with 60 GB");
    }
    return all;
}

template <class T>
T element(const kiln::Queue& queue, const kiln::Buffer<T>& buffer, std::size_t index) {
    return queue.download(buffer.slice(index, 1)).front();
}

/// Its pool goes with it, and leaves the memory to the next test.
kiln::Queue own_queue(const Subject& subject) {
    return subject.device(kiln::Runtime(kiln::Config::defaults())).queue();
}

} // namespace

TEST_CASE("transform, reduce, scan, transpose and random work above 2^31 elements", "[gpu]") {
    FOR_EACH(large_gpus());
    const kiln::Queue queue = own_queue(subject);
    const auto numbers = queue.allocate<std::uint32_t>(huge);
    const auto out = queue.allocate<std::uint32_t>(huge);
    const auto sum_below = [](std::size_t end) {
        return static_cast<std::uint32_t>(end * (end - 1) / 2);
    };
    algorithms::transform(queue, numbers, "i");
    CHECK(element(queue, numbers, huge - 1) == huge - 1);
    CHECK(algorithms::reduce(queue, numbers.slice(0, huge - 3)) == sum_below(huge - 3));
    algorithms::exclusive_scan(queue, numbers, out);
    CHECK(element(queue, out, huge - 5) == sum_below(huge - 5));

    constexpr std::size_t columns = 65'536;
    algorithms::transpose(queue, numbers, out, huge / columns, columns);
    CHECK(element(queue, out, huge - 2) == huge - 1 - columns);
    CHECK(element(queue, out, (huge / columns) - 1) == huge - columns);

    algorithms::Philox{.block = 1 - (huge / 4)}.bits(queue, out);
    CHECK(element(queue, out, huge - 4) == 0x6627e8d5);
}

TEST_CASE("fft, dft and the matrix product work above 2^31 elements", "[gpu]") {
    FOR_EACH(large_gpus());
    const kiln::Queue queue = own_queue(subject);
    {
        // The transform of a pulse is flat.
        const auto data = queue.allocate<std::complex<float>>(huge);
        algorithms::transform(queue, data.as<kiln::Vec<float, 2>>(),
                              "(float2)(i % 1024 == 0 ? i / 1024 : 0, 0)");
        algorithms::fft(queue, data, data, 1024);
        constexpr std::size_t last = (huge / 1024) - 1;
        CHECK(element(queue, data, huge - 7) == static_cast<float>(last));
        algorithms::dft(queue, data, data, 2);
        CHECK(element(queue, data, huge - 2) == static_cast<float>(2 * last));
    }
    constexpr std::size_t n = 65'536;
    constexpr std::size_t m = huge / n;
    const auto c = queue.allocate<float>(huge);
    algorithms::matmul(queue, queue.upload(counting<float>(m)), queue.upload(counting<float>(n)), c,
                       {m, n, 1});
    CHECK(element(queue, c, huge - n + 3) == static_cast<float>(3 * (m - 1)));
}
