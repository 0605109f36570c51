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

TEST_CASE("Sorting, selecting and searching work above 2^32 elements", "[gpu]") {
    FOR_EACH(large_gpus());
    const kiln::Queue queue = own_queue(subject);
    // Each of the values from 0 to 65,535 comes `each` times, in descending order.
    constexpr std::size_t each = 65'537;
    constexpr std::size_t count = 65'536 * each;
    const auto keys = queue.allocate<std::uint16_t>(count);
    const auto out = queue.allocate<std::uint16_t>(count);
    const auto wide = queue.allocate<std::uint64_t>(65'536);
    algorithms::transform(queue, keys, "65535 - i / each", {{"each", each}});
    CHECK(algorithms::argmin(queue, keys) == count - each);
    CHECK(algorithms::count_if(queue, keys, "x != 7 || i % 2") == count - 32'769);
    CHECK(algorithms::copy_if(queue, keys, out, "i != 5") == count - 1);
    CHECK(queue.download(out.slice(count - each - 2, 2)) == std::vector<std::uint16_t>{1, 0});
    CHECK(algorithms::stable_partition(queue, keys, out, "x == 3") == each);
    CHECK(queue.download(out.slice(count - each - 1, 2)) == std::vector<std::uint16_t>{1, 0});
    CHECK(algorithms::unique(queue, keys, out) == 65'536);
    CHECK(algorithms::reduce_by_key(queue, keys, keys, out.slice(0, 65'536), wide) == 65'536);
    CHECK(element(queue, wide, 65'534) == each);
    algorithms::histogram(queue, keys, wide.slice(0, 1), 0, 65'536);
    CHECK(element(queue, wide, 0) == count);
    algorithms::reduce_axis(queue, keys, wide, {each, 65'536}, 0);
    CHECK(element(queue, wide, 65'533) == 2 * each);
    algorithms::reduce_axis(queue, keys, wide.slice(0, 2), {2, count / 2}, 1);
    CHECK(element(queue, wide, 0) + element(queue, wide, 1) == count / 2 * 65'535);

    algorithms::sort(queue, keys, out);
    CHECK(algorithms::count_if(queue, out, "x != i / each", {{"each", each}}) == 0);
    algorithms::lower_bound(queue, out, queue.upload(counting<std::uint16_t>(65'536)), wide);
    CHECK(element(queue, wide, 65'535) == count - each);
    const auto last = queue.upload(std::array{count - 1});
    algorithms::scatter(queue, keys.slice(count - 1), last, out);
    algorithms::gather(queue, out, last, keys.slice(0, 1));
    CHECK(std::pair(element(queue, out, count - 2), element(queue, keys, 0)) ==
          std::pair<std::uint16_t, std::uint16_t>(65'535, 0));
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { algorithms::argmax(queue, keys, queue.allocate<std::uint32_t>(1)); }),
               has("needs integers of 64 bits"));
}

TEST_CASE("argsort and a real FFT work above 2^31 elements", "[gpu]") {
    FOR_EACH(large_gpus());
    const kiln::Queue queue = own_queue(subject);
    {
        const auto keys = queue.allocate<std::uint8_t>(huge);
        const auto positions = queue.allocate<std::uint32_t>(huge);
        algorithms::transform(queue, keys, "i");
        algorithms::argsort(queue, keys, positions);
        CHECK(algorithms::count_if(queue, positions, "x != i % n * 256 + i / n",
                                   {{"n", huge / 256}}) == 0);
    }
    const auto signal = queue.allocate<float>(huge);
    const auto spectra = queue.allocate<std::complex<float>>(huge / 1024 * 513);
    algorithms::transform(queue, signal, "i % 1024 == 0 ? i / 1024 : 0");
    algorithms::rfft(queue, signal, spectra, 1024);
    constexpr std::size_t last = (huge / 1024) - 1;
    CHECK(element(queue, spectra, spectra.size() - 1) == static_cast<float>(last));
}
