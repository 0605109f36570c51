// Folds with a start value or a wider accumulator, and folds of NaNs and signed zeros.

#include "support/algorithms.hpp"

#include <cmath>
#include <numeric>

using namespace test;
using kiln::algorithms::AccumulatorFor;
using kiln::algorithms::Fold;
using kiln::algorithms::Operation;

static_assert(AccumulatorFor<std::int16_t, std::uint8_t> && AccumulatorFor<double, float> &&
              AccumulatorFor<float, kiln::half> && AccumulatorFor<float, std::int64_t> &&
              AccumulatorFor<kiln::Vec<int, 3>, kiln::Vec<std::int8_t, 3>>);
static_assert(!AccumulatorFor<int, float> && !AccumulatorFor<float, double> &&
              !AccumulatorFor<int, std::int64_t> && !AccumulatorFor<int, unsigned> &&
              !AccumulatorFor<std::uint64_t, int> && !AccumulatorFor<kiln::half, std::uint8_t> &&
              !AccumulatorFor<kiln::Vec<int, 2>, int> &&
              !AccumulatorFor<kiln::Vec<unsigned, 3>, kiln::Vec<std::int8_t, 3>>);

namespace {

/// Compares all three folds with the standard library's, on a slice that starts at `offset`.
template <class T, class A, class Combine>
void check_from_start(const kiln::Queue& queue, const Fold<T, A>& fold,
                      const std::vector<T>& values, A start, const Combine& combine,
                      std::size_t offset = 0) {
    INFO(values.size() << " elements from " << offset);
    const auto in = queue.allocate<T>(offset + values.size()).slice(offset);
    const auto out = queue.allocate<A>(values.size());
    queue.upload(values, in);
    const A total = std::accumulate(values.begin(), values.end(), start, combine);
    CHECK(same(std::vector{fold.reduce(queue, in, start)}, std::vector{total}));

    std::vector<A> expected(values.size());
    std::inclusive_scan(values.begin(), values.end(), expected.begin(), combine, start);
    fold.inclusive_scan(queue, in, out, start);
    CHECK(same(queue.download(out), expected));
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), start, combine);
    fold.exclusive_scan(queue, in, out, start);
    CHECK(same(queue.download(out), expected));
}

/// Lengths that take one level and several. On a GPU, the last takes several bands of tiles.
std::vector<std::size_t> fold_lengths() { return {0, 1, 77, large_or(600'011, 20'011)}; }

std::size_t leading_nans(const std::vector<float>& values) {
    const auto number =
        std::ranges::find_if(values, [](float value) { return !std::isnan(value); });
    return static_cast<std::size_t>(number - values.begin());
}

} // namespace

TEST_CASE("A sum of narrow elements is taken in the type of its start value or its output",
          "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    using namespace kiln::algorithms;
    const kiln::Queue queue = subject.device().queue();
    const auto bytes = queue.upload(std::vector<std::uint8_t>(1000, 200));
    CHECK(reduce(queue, bytes) == 64);
    CHECK(reduce(queue, bytes, std::uint8_t{130}) == 194);
    CHECK(reduce(queue, bytes.as<std::int8_t>(), std::int8_t{-3}, Operation::maximum()) == -3);
    CHECK(reduce(queue, bytes, 0) == 200'000);
    const auto sums = queue.allocate<int>(1000);
    reduce(queue, bytes, sums.slice(0, 1), 5);
    CHECK(queue.download(sums.slice(0, 1)).front() == 200'005);
    inclusive_scan(queue, bytes, sums);
    CHECK(queue.download(sums).back() == 200'000);
    exclusive_scan(queue, bytes, sums, 7);
    CHECK(queue.download(sums).back() == 199'807);
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { inclusive_scan(queue, bytes, sums.slice(0, 250)); }),
               has("'out' has 250 elements, but needs 1000"));

    const auto negatives = bytes.as<std::int8_t>();
    const auto largest = queue.allocate<std::int8_t>(1000);
    inclusive_scan(queue, negatives, largest, Operation::maximum());
    CHECK(queue.download(largest) == queue.download(negatives));

    // The input lies in the output's first quarter.
    const auto inside = sums.as<std::uint8_t>().slice(0, 1000);
    queue.copy(bytes, inside);
    inclusive_scan(queue, inside, sums, -200);
    CHECK(queue.download(sums).back() == 199'800);
}

TEST_CASE("A start value counts once and first, at any length and alignment", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Device device = subject.device();
    const Fold<std::int8_t, int> narrow(device);
    const Fold<std::int16_t, std::int64_t> wide(device);
    // The first of all values that isn't 0. It doesn't commute.
    const Fold<int> earliest(device, {"a != 0 ? a : b", "0"});
    for (const std::size_t length : fold_lengths()) {
        for (const std::size_t offset : {0U, 1U}) {
            check_from_start(device.queue(), narrow, random_values<std::int8_t>(length, -100, 127),
                             1000, std::plus<int>(), offset);
        }
        check_from_start(device.queue(), wide, random_values<std::int16_t>(length, -9, 32'000),
                         std::int64_t{1} << 40U, std::plus<std::int64_t>());
        check_from_start(device.queue(), earliest, random_values<int>(length, 1, 9), -5,
                         [](int a, int b) { return a != 0 ? a : b; });
    }
}

TEST_CASE("Vectors, halves and floats have start values and wider accumulators", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    using namespace kiln::algorithms;
    const kiln::Queue queue = subject.device().queue();
    using Pixel = kiln::Vec<std::uint8_t, 3>;
    const auto pixels = queue.upload(std::vector(1000, Pixel{200, 1, 0}));
    CHECK(reduce(queue, pixels, kiln::Vec<float, 3>{0.5f, 0, -1}) ==
          kiln::Vec<float, 3>{200'000.5f, 1000, -1});

    const auto halves = queue.upload(std::vector(1000, kiln::half(100)));
    CHECK(reduce(queue, halves, 0.5f) == 100'000.5f);
    CHECK(reduce(queue, halves.slice(0, 3), kiln::half(0.5f)) == 300.5f);
    if (has_doubles(subject)) {
        CHECK(reduce(queue, queue.upload(std::array{1e10f, 1.0f, -1e10f}), 0.25) == 1.25);
    }
}

TEST_CASE("A minimum or maximum of nothing but NaNs is a NaN", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const bool is_minimum = GENERATE(true, false);
    const Fold<float> fold(subject.device(),
                           is_minimum ? Operation::minimum() : Operation::maximum());
    const float identity = is_minimum ? INFINITY : -INFINITY;
    CHECK(fold.reduce(queue, {}) == identity);
    for (const std::size_t length : std::vector<std::size_t>{1, 10, fold_lengths().back()}) {
        CAPTURE(is_minimum, length);
        std::vector<float> values(length, NAN);
        values.insert(values.end(), {3, NAN});
        const auto in = queue.upload(values);
        const auto out = queue.allocate<float>(in.size());
        CHECK(std::isnan(fold.reduce(queue, in.slice(0, length))));
        CHECK(fold.reduce(queue, in.slice(0, length), 5) == 5);
        CHECK(fold.reduce(queue, in) == 3);

        fold.inclusive_scan(queue, in, out);
        CHECK(leading_nans(queue.download(out)) == length);
        CHECK(queue.download(out.slice(length)) == std::vector<float>{3, 3});
        fold.exclusive_scan(queue, in, out);
        CHECK(queue.download(out).front() == identity);
        CHECK(leading_nans(queue.download(out.slice(1))) == length);
        CHECK(queue.download(out).back() == 3);
    }
}

TEST_CASE("A fold invents no infinity in a channel, and loses no zero's sign", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    using namespace kiln::algorithms;
    const kiln::Queue queue = subject.device().queue();
    const auto pairs = queue.upload(std::vector(5, kiln::Vec<float, 2>{NAN, 2}));
    const auto [first, second] = reduce(queue, pairs, {"fmax(a, b)", "-INFINITY"}).lanes;
    CHECK((std::isnan(first) && second == 2));
    const auto halves = queue.upload(std::vector(5, kiln::half(NAN)));
    CHECK(std::isnan(static_cast<float>(reduce(queue, halves, Operation::minimum()))));

    const auto zeros = queue.upload(std::vector(5, -0.0f));
    CHECK(std::signbit(reduce(queue, zeros)));
    CHECK(!std::signbit(reduce(queue, zeros.slice(5))));
}
