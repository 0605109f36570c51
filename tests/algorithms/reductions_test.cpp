#include "support/algorithms.hpp"

#include <numeric>

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

template <class T> void check_argmin(const kiln::Queue& queue) {
    for (const std::size_t length : lengths_on(queue)) {
        INFO(length << " of " << to_string(kiln::type_of<T>.kind));
        const std::vector<int> numbers =
            random_values<int>(length, std::is_unsigned_v<T> ? 0 : -128, 127);
        std::vector<T> values(length);
        std::ranges::transform(numbers, values.begin(), [](int number) {
            return static_cast<T>(static_cast<float>(number));
        });
        const auto in = upload_at(queue, values, length % 3);
        CHECK(static_cast<std::ptrdiff_t>(algorithms::argmin(queue, in)) ==
              std::ranges::min_element(numbers) - numbers.begin());
        CHECK(static_cast<std::ptrdiff_t>(algorithms::argmax(queue, in)) ==
              std::ranges::max_element(numbers) - numbers.begin());
    }
}

} // namespace

TEST_CASE("argmin and argmax find the first extreme, and pass over NaNs", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_argmin<float>(queue);
    const auto odd = queue.upload(std::vector<float>{NAN, -NAN, INFINITY, -INFINITY, 0.0f, -0.0f});
    CHECK(algorithms::argmin(queue, odd.slice(0, 3)) == 2);
    CHECK(algorithms::argmax(queue, odd) == 2);
    CHECK(algorithms::argmin(queue, odd.slice(4)) == 0);
    CHECK(algorithms::argmax(queue, odd.slice(0, 2)) == 0);
}

TEST_CASE("argmin and argmax take the ends of any type's range", "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_argmin<std::int8_t>(queue);
    check_argmin<std::uint64_t>(queue);
    CHECK(algorithms::argmin(queue, queue.upload(std::vector(70, UINT64_MAX))) == 0);
    CHECK(algorithms::argmax(queue, queue.upload(std::vector<std::int8_t>{-128, -128, -127})) == 2);
}

TEST_CASE("dot and transform_reduce equal a loop's", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    for (const std::size_t length : lengths_on(queue)) {
        const auto x = random_values<int>(length, -2'000'000, 2'000'000);
        const auto y = random_values<int>(length + 1, -2'000'000, 2'000'000);
        std::int64_t products = 0;
        std::int64_t greatest = -7;
        for (std::size_t at = 0; at < length; ++at) {
            products += std::int64_t{x[at]} * y[at + 1];
            greatest = std::max(greatest, x[at] - (3 * y[at + 1]) + static_cast<std::int64_t>(at));
        }
        const auto of_x = queue.upload(x);
        const auto of_y = queue.upload(y).slice(1);
        const auto result = queue.allocate<std::int64_t>(1);
        algorithms::dot(queue, of_x, of_y, result);
        CHECK(queue.download(result).front() == products);
        CHECK(algorithms::transform_reduce(queue, std::int64_t{-7}, "x - ROWS * T + i",
                                           {{"ROWS", 3}, {"x", of_x}, {"T", of_y}},
                                           algorithms::Operation::maximum()) == greatest);
    }
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { algorithms::transform_reduce(queue, 0, "a", {{"a", 1}}); }),
               has("one of the inputs must be a buffer"));
}

TEST_CASE("reduce, scan and transform take a user's struct", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const Affine start{3, 4, 100};
    for (const std::size_t length : lengths_on(queue)) {
        const std::vector<Affine> maps = Affine::random(length);
        const auto data = upload_at(queue, maps, length % 2);
        std::vector<Affine> expected(length);
        std::exclusive_scan(maps.begin(), maps.end(), expected.begin(), start, Affine::chain);
        CHECK((algorithms::reduce(queue, data, start, Affine::chaining()) ==
               std::accumulate(maps.begin(), maps.end(), start, Affine::chain)));
        algorithms::exclusive_scan(queue, data, data, start, Affine::chaining());
        CHECK(same(queue.download(data), expected));

        algorithms::transform(queue, data, "chain(x, last)", {{"x", data}, {"last", start}});
        std::ranges::transform(expected, expected.begin(),
                               [&](Affine map) { return Affine::chain(map, start); });
        CHECK(same(queue.download(data), expected));
    }
}

namespace {

struct Misdescribed {
    double value;
};

} // namespace

template <>
constexpr algorithms::StructSource algorithms::struct_of<Misdescribed>{
    "Wrong", "typedef struct { float value; } Wrong;"};

TEST_CASE("A struct whose definition has another size is refused", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto data = queue.allocate<Misdescribed>(2);
    CHECK_THAT(message_from<kiln::CompileError>(
                   [&] { algorithms::transform(queue, data, "x", {{"x", data}}); }),
               has("Wrong must have 8 bytes, as in C++"));
}
