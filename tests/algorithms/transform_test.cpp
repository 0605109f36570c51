#include "support/algorithms.hpp"

#include <numeric>

using namespace test;
using kiln::algorithms::transform;

TEST_CASE("transform evaluates an expression of buffers, values and the index", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    if (!has_doubles(subject)) {
        return;
    }
    const kiln::Queue queue = subject.device().queue();
    for (const std::size_t length : {0U, 1U, 255U, 10'007U}) {
        const auto x = random_values<std::int16_t>(length, -100, 100);
        std::vector<double> expected = random_values<double>(length, 0, 1);
        const auto y = queue.upload(expected);
        transform(queue, y, "a * x + i > 9 ? y : -y // a comment",
                  {{"a", 3}, {"x", queue.upload(x)}, {"y", y}});
        for (std::size_t index = 0; index < length; ++index) {
            expected[index] *= (3 * x[index]) + static_cast<int>(index) > 9 ? 1 : -1;
        }
        CHECK(same(queue.download(y), expected));
    }
}

TEST_CASE("transform takes vectors, halves and shifted slices of its own output", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    using Halves = kiln::Vec<kiln::half, 3>;
    const auto halves =
        queue.upload(std::vector(2, Halves{kiln::half(1), kiln::half(2), kiln::half(0.5)}));
    transform(queue, halves, "h.zyx * scale + i",
              {{"h", halves}, {"scale", kiln::Vec<float, 3>{2, 3, 4}}});
    CHECK(queue.download(halves).back() == Halves{kiln::half(2), kiln::half(7), kiln::half(5)});

    const auto numbers = queue.upload(counting<int>(5000));
    transform(queue, numbers.slice(1), "left + own",
              {{"left", numbers.slice(0, 4999)}, {"own", numbers.slice(1)}});
    std::vector<int> expected = counting<int>(5000);
    std::adjacent_difference(expected.begin(), expected.end(), expected.begin(), std::plus());
    CHECK(same(queue.download(numbers), expected));
}

TEST_CASE("transform has a signed index, and takes a half and a built-in's name", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto out = queue.allocate<float>(3);
    transform(queue, out, "(i - 1) * min", {{"min", kiln::half(0.5)}});
    CHECK(queue.download(out) == std::vector{-0.5f, 0.0f, 0.5f});
}

TEST_CASE("transform says what is wrong with a name, a size or the expression", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto x = queue.allocate<int>(4);
    const auto refusal = [&](const std::vector<kiln::algorithms::Input>& inputs) {
        return message_from<kiln::ArgumentError>([&] { transform(queue, x, "1", inputs); });
    };
    CHECK_THAT(refusal({{"a) b(", x}}), has("is not a name"));
    CHECK_THAT(refusal({{"i", x}}), has("'i' is taken"));
    CHECK_THAT(refusal({{"a", x}, {"a", 1}}), has("'a' is taken"));
    CHECK_THAT(refusal({{"a", x.slice(1)}}), has("'a' has 3 elements, but needs 4"));
    CHECK_THAT(
        message_from<kiln::CompileError>([&] { transform(queue, x, "x +\nmissing", {{"x", x}}); }),
        has("expression:2"));
}
