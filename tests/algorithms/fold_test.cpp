#include "support/algorithms.hpp"

#include <cstring>
#include <numeric>

using namespace test;
using kiln::algorithms::Fold;
using kiln::algorithms::Operation;

namespace {

/// Compares all three folds with a loop, on a slice that starts at `offset`.
template <class T, class Combine>
void check_fold(const kiln::Queue& queue, const Fold<T>& fold, const std::vector<T>& values,
                T identity, const Combine& combine, std::size_t offset = 0) {
    INFO(values.size() << " elements from " << offset);
    std::vector<T> sums{identity};
    for (const T& value : values) {
        sums.push_back(combine(sums.back(), value));
    }
    const auto in = queue.allocate<T>(offset + values.size()).slice(offset);
    const auto out = queue.allocate<T>(values.size());
    queue.upload(values, in);
    CHECK(same(std::vector{fold.reduce(queue, in)}, std::vector{sums.back()}));
    fold.inclusive_scan(queue, in, out);
    CHECK(same(queue.download(out), std::vector(sums.begin() + 1, sums.end())));
    fold.exclusive_scan(queue, in, in);
    CHECK(same(queue.download(in), std::vector(sums.begin(), sums.end() - 1)));
}

template <class T> void check_extremes(const kiln::Device& device, bool of_minimum) {
    INFO(to_string(kiln::type_of<T>.kind));
    using Limits = std::numeric_limits<T>;
    const T lowest = Limits::has_infinity ? static_cast<T>(-Limits::infinity()) : Limits::lowest();
    const T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();
    const Fold<T> fold(device, of_minimum ? Operation::minimum() : Operation::maximum());
    const auto values = random_values<T>(20'011, Limits::is_signed ? -120 : 1, 120);
    CHECK(fold.reduce(device.queue(), device.queue().upload(std::array{lowest})) == lowest);
    CHECK(fold.reduce(device.queue(), device.queue().upload(std::array{highest})) == highest);
    CHECK(fold.reduce(device.queue(), {}) == (of_minimum ? highest : lowest));
    CHECK(fold.reduce(device.queue(), device.queue().upload(values)) ==
          (of_minimum ? std::ranges::min(values) : std::ranges::max(values)));
}

} // namespace

TEST_CASE("Sums and their scans equal a loop's at any length and alignment", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const Fold<int> fold(subject.device());
    for (const std::size_t length :
         std::vector<std::size_t>{0, 1, 2, 33, 1009, 16'385, large_or(1'000'003, 20'011)}) {
        check_fold(subject.device().queue(), fold, random_values<int>(length, -1000, 1000), 0,
                   std::plus(), length % 3);
    }
}

TEST_CASE("Every integer and floating type has its minimum or maximum", "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    check_extremes<std::int8_t>(device, true);
    check_extremes<std::uint8_t>(device, false);
    check_extremes<std::int16_t>(device, false);
    check_extremes<std::uint16_t>(device, true);
    check_extremes<std::uint32_t>(device, true);
    check_extremes<std::int64_t>(device, false);
    check_extremes<std::uint64_t>(device, true);
    if (has_doubles(subject)) {
        check_extremes<double>(device, false);
    }

    const auto with_nan = device.queue().upload(std::array{NAN, 2.0f, -1.0f, NAN});
    CHECK(kiln::algorithms::reduce(device.queue(), with_nan, Operation::minimum()) == -1);
}

TEST_CASE("Vectors are folded by channel, and halves as floats", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    using Triple = kiln::Vec<std::uint64_t, 3>;
    std::vector<Triple> triples;
    triples.reserve(5003);
    for (std::uint64_t index = 0; index < 5003; ++index) {
        triples.push_back({(2 * index) + 1, 3, index % 1000 == 0 ? 2U : 1U});
    }
    check_fold(queue, Fold<Triple>(subject.device(), Operation::product()), triples, {1, 1, 1},
               [](Triple a, Triple b) { return Triple{a[0] * b[0], a[1] * b[1], a[2] * b[2]}; });

    // In halves, this sum would stop at 2048.
    const auto ones = queue.upload(std::vector(5000, kiln::half(1)));
    CHECK(kiln::algorithms::reduce(queue, ones) == 5000.0f);
}

TEST_CASE("An operation of the user's that doesn't commute keeps its order", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    // Each pair is the map x -> first * x + second.
    using Map = kiln::Vec<unsigned, 2>;
    const Fold<Map> chain(subject.device(), {"(T)(a.x * b.x, a.y * b.x + b.y)", "(T)(1, 0)"});
    for (const std::size_t length : std::vector<std::size_t>{1, 999, large_or(300'007, 10'007)}) {
        std::vector<Map> maps;
        for (const unsigned number : random_values<unsigned>(length, 0, 1'000'000)) {
            maps.push_back({number | 1U, number / 3});
        }
        check_fold(subject.device().queue(), chain, maps, {1, 0},
                   [](Map a, Map b) { return Map{a[0] * b[0], (a[1] * b[0]) + b[1]}; });
    }
}

TEST_CASE("A float sum is accurate, and has the same bits on every run and at every address",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const Fold<float> fold(subject.device());
    const auto values = random_values<float>(large_or(3'000'017, 10'007), 0, 1);
    const float first = fold.reduce(queue, queue.upload(values));
    CHECK(std::abs((first / std::accumulate(values.begin(), values.end(), 0.0)) - 1) < 1e-6);
    for (std::size_t offset = 0; offset < 5; ++offset) {
        const auto in = queue.allocate<float>(values.size() + offset).slice(offset);
        queue.upload(values, in);
        fold.reduce(queue, in, in.slice(7, 1));
        CHECK(queue.download(in.slice(7, 1)).front() == first);
    }
}

TEST_CASE("A long scan of small elements keeps its order, and its bits on every run",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const kiln::Queue queue = device.queue();
    // On a GPU, more groups than run at once.
    const std::size_t length =
        large_or(device.type() == kiln::DeviceType::gpu ? 20'000'003 : 100'003, 10'007);
    const auto chained = [](unsigned a, unsigned b) {
        return (a >> 16U) * (b >> 16U) << 16U | ((a * (b >> 16U) + b) & 0xFFFFU);
    };
    std::vector<unsigned> maps = random_values<unsigned>(length, 0, INT32_MAX);
    for (unsigned& map : maps) {
        map |= 0x10000U;
    }
    check_fold(
        queue,
        Fold<unsigned>(device,
                       {"(a >> 16) * (b >> 16) << 16 | ((a * (b >> 16) + b) & 0xFFFF)", "0x10000"}),
        maps, 0x10000U, chained);

    const Fold<float> fold(device);
    const auto in = queue.upload(random_values<float>(length, -1, 1));
    const auto out = queue.allocate<float>(length);
    fold.inclusive_scan(queue, in, out);
    const std::vector<float> first = queue.download(out);
    for (int run = 0; run < 3; ++run) {
        fold.inclusive_scan(queue, in, out);
        CHECK((queue.download(out) == first));
    }
}

TEST_CASE("A fold refuses wrong sizes and expressions, and takes overlapping buffers",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto numbers = queue.upload(std::array{1, 2, 3, 4});
    const Fold<int> fold(subject.device());
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { fold.inclusive_scan(queue, numbers, numbers.slice(1)); }),
               has("'out' has 3 elements, but needs 4"));
    CHECK_THROWS_AS(fold.reduce(queue, numbers, numbers), kiln::ArgumentError);
    CHECK_THAT(
        message_from<kiln::CompileError>([&] { Fold<int>(subject.device(), {"a + c", "0"}); }),
        has("operation:1") && has("'c'"));
    fold.inclusive_scan(queue, numbers.slice(0, 3), numbers.slice(1));
    CHECK(queue.download(numbers) == std::vector{1, 1, 3, 6});
}

TEST_CASE("The library's kernels ignore the configuration's macros and folders", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const Folder folder;
    folder.write("kiln/warp.h", "#error not this one");
    const auto resolver = std::make_shared<kiln::FolderResolver>(folder.path());
    kiln::Config config = kiln::Config::defaults();
    config.build = {
        .defines = {{"combine", "("}}, .include_roots = {folder.path()}, .resolvers = {resolver}};
    const kiln::Runtime own(config);
    own.add_resolver(resolver);
    const kiln::Queue queue = subject.device(own).queue();
    CHECK(kiln::algorithms::reduce(queue, queue.upload(std::array{1, 2, 3})) == 6);
}
