#include "support/algorithms.hpp"

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

/// `condition` and `holds` mean the same, given the inputs.
template <class T, class Holds>
void check_selections(const kiln::Queue& queue, const std::vector<T>& values,
                      const std::string& condition, const std::vector<algorithms::Input>& inputs,
                      const Holds& holds) {
    INFO(values.size() << " of " << sizeof(T) << " bytes");
    std::vector<T> expected = values;
    const auto rest = std::stable_partition(expected.begin(), expected.end(), holds);
    const auto picked = static_cast<std::size_t>(rest - expected.begin());
    const auto in = upload_at(queue, values, values.size() % 3 / 2);
    CHECK(algorithms::count_if(queue, in, condition, inputs) == picked);

    const auto out = queue.upload(values);
    CHECK(algorithms::copy_if(queue, in, out, condition, inputs) == picked);
    CHECK(same(queue.download(out.slice(0, picked)), std::vector(expected.begin(), rest)));
    CHECK(same(queue.download(out.slice(picked)), queue.download(in.slice(picked))));

    CHECK(algorithms::stable_partition(queue, in, out, condition, inputs) == picked);
    CHECK(same(queue.download(out), expected));
    CHECK(algorithms::partition(queue, in, in, condition, inputs) == picked);
    std::reverse(rest, expected.end());
    CHECK(same(queue.download(in), expected));
}

template <class T> void check_numbers(const kiln::Queue& queue) {
    for (const std::size_t length : lengths_on(queue)) {
        for (const int limit : {0, 37, 101}) {
            check_selections(queue, random_values<T>(length, 0, 100), "x < limit",
                             {{"limit", limit}},
                             [limit](T x) { return x < static_cast<T>(limit); });
        }
    }
}

template <class T> void check_unique(const kiln::Queue& queue) {
    for (const std::size_t length : lengths_on(queue)) {
        const std::vector<int> numbers = random_values<int>(length, 0, 2);
        std::vector<T> values(numbers.begin(), numbers.end());
        const auto data = upload_at(queue, values, length % 3 / 2);
        values.erase(std::unique(values.begin(), values.end()), values.end());
        REQUIRE(algorithms::unique(queue, data, data) == values.size());
        CHECK(same(queue.download(data.slice(0, values.size())), values));
    }
}

} // namespace

TEST_CASE("count_if, copy_if and the partitions agree with the standard library's",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    check_numbers<int>(subject.device().queue());
}

TEST_CASE("A selection takes bytes, structs, and a condition on other buffers",
          "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_numbers<std::uint8_t>(queue);
    for (const std::size_t length : lengths_on(queue)) {
        const std::vector<Affine> maps = Affine::random(length);
        std::vector<std::int16_t> low_bits(length);
        std::ranges::transform(maps, low_bits.begin(), [](Affine map) { return map.scale % 8; });
        check_selections(queue, maps, "(x.shift + low) & 4", {{"low", queue.upload(low_bits)}},
                         [](Affine map) { return ((map.shift + (map.scale % 8)) & 4U) != 0; });
    }
    check_unique<std::int8_t>(queue);
    check_unique<std::complex<float>>(queue);
}

TEST_CASE("unique keeps the first of each run, and every NaN", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_unique<float>(queue);
    const auto odd = queue.upload(std::vector<float>{-0.0f, 0.0f, NAN, NAN, 1, 1});
    CHECK(algorithms::unique(queue, odd, odd) == 4);
    CHECK(std::signbit(queue.download(odd).front()));
}

TEST_CASE("copy_if writes no more than its output holds, and says so", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto in = queue.upload(counting<int>(9));
    const auto out = queue.upload(std::vector(4, -1));
    const std::vector<algorithms::Input> limit{{"limit", 5}};
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { algorithms::copy_if(queue, in, out.slice(0, 3), "x < limit", limit); }),
               has("copy_if: it found 5, but its output has room for 3"));
    CHECK(queue.download(out) == std::vector{0, 1, 2, -1});
    const auto count = queue.allocate<int>(1);
    algorithms::copy_if(queue, in, {}, count, "x < limit", limit);
    CHECK(queue.download(count).front() == 5);
    CHECK_THAT(
        message_from<kiln::ArgumentError>([&] { algorithms::partition(queue, in, out, "x"); }),
        has("'out' has 4 elements, but needs 9"));
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { algorithms::copy_if(queue, in, out, "x", {{"x", 1}}); }),
               has("the name 'x' is taken"));
}
