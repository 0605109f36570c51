#include "support/algorithms.hpp"

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

__extension__ using Wide = __int128;

/// With exact arithmetic for integers. For floats, the bins' width is a power of two.
template <class Count, class T, class Edge>
void check_histogram(const kiln::Queue& queue, const std::vector<T>& values, std::size_t bins,
                     Edge low, Edge high) {
    INFO(values.size() << " values in " << bins << " bins from " << low << " to " << high);
    using Exact = std::conditional_t<std::is_integral_v<T>, Wide, double>;
    std::vector<Count> expected(bins);
    for (const T element : values) {
        const auto value = static_cast<Exact>(+element);
        if (value >= low && value < high) {
            ++expected.at(static_cast<std::size_t>((value - low) * static_cast<Exact>(bins) /
                                                   (Exact{high} - low)));
        }
    }
    const auto counts = queue.upload(std::vector<Count>(bins, 99));
    algorithms::histogram(queue, upload_at(queue, values, values.size() % 3 / 2), counts, low,
                          high);
    CHECK(same(queue.download(counts), expected));
}

} // namespace

TEST_CASE("A histogram of integers is exact for any range and number of bins", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    for (const std::size_t length : lengths_on(queue)) {
        const auto small = random_values<int>(length, -50, 1050);
        check_histogram<std::uint32_t>(queue, small, 1000, 0, 1000);
        check_histogram<std::int64_t>(queue, small, 7, -3, 998);
        check_histogram<std::uint32_t>(queue, small, 70'001, 1, 1000);
        check_histogram<int>(queue, small, 3, std::int64_t{1} << 40, std::int64_t{1} << 41);
        const auto any = random_values<int>(length, INT32_MIN, INT32_MAX);
        check_histogram<std::uint64_t>(queue, any, 13, std::int64_t{INT32_MIN},
                                       std::int64_t{1} << 31);
        check_histogram<std::uint32_t>(queue, any, 101, -(std::int64_t{3} << 32),
                                       std::int64_t{999'999'999});
    }
}

TEST_CASE("A histogram covers all bytes, and is exact at the edges of 64 bits",
          "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_histogram<std::uint32_t>(
        queue, random_values<std::uint8_t>(lengths_on(queue).at(3), 0, 255), 256, 0, 256);
    check_histogram<int>(queue, random_values<std::int8_t>(lengths_on(queue).at(3), -128, 127), 3,
                         -100, 111);
    std::vector<std::int64_t> edges;
    for (Wide bin = 1; bin < 7; ++bin) {
        for (const int step : {-1, 0, 1}) {
            edges.push_back(static_cast<std::int64_t>(INT64_MIN + (bin * UINT64_MAX / 7) + step));
        }
    }
    edges.insert(edges.end(), {INT64_MIN, INT64_MAX - 1, INT64_MAX});
    check_histogram<std::uint32_t>(queue, edges, 7, INT64_MIN, INT64_MAX);
}

TEST_CASE("A histogram of floats leaves out NaNs and its upper end, and refuses an empty range",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    std::vector<float> values = random_values<float>(lengths_on(queue).at(3), -1, 9);
    values.insert(values.end(), {NAN, INFINITY, -0.0f, 8, std::nextafter(8.0f, 0.0f)});
    check_histogram<std::uint32_t>(queue, values, 64, 0.0f, 8.0f);
    const auto counts = queue.allocate<int>(4);
    for (const float high : {1.0f, NAN, INFINITY}) {
        CHECK_THAT(message_from<kiln::ArgumentError>([&] {
                       algorithms::histogram(queue, queue.upload(values), counts, 1, high);
                   }),
                   has("'low' must be below 'high'"));
    }
}
