#include "support/algorithms.hpp"

#include <cmath>

using namespace test;
using kiln::algorithms::Philox;

namespace {

/// The Kolmogorov-Smirnov statistic, which is above 1.95 once in a thousand times.
template <class T, class Distribution>
double misfit(std::vector<T> values, const Distribution& share_below) {
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    double worst = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        worst = std::max(worst, std::abs(share_below(values[index]) -
                                         ((static_cast<double>(index) + 0.5) / count)));
    }
    return worst * std::sqrt(count);
}

template <class T> void check_distributions(const kiln::Queue& queue) {
    Philox generator{.seed = 7};
    const auto values = queue.allocate<T>(large_or(100'003, 1009));
    generator.uniform(queue, values, -2, 6);
    CHECK(misfit(queue.download(values), [](double x) { return (x + 2) / 8; }) < 1.95);
    generator.normal(queue, values, 10, 3);
    CHECK(misfit(queue.download(values),
                 [](double x) { return std::erfc((10 - x) / 3 / std::sqrt(2)) / 2; }) < 1.95);

    // Half of these would round up to the range's end.
    generator.uniform(queue, values, 1, std::nextafter(T{1}, T{2}));
    CHECK(same(queue.download(values), std::vector(values.size(), T{1})));
    CHECK_THROWS_AS(generator.uniform(queue, values, 1, 1), kiln::ArgumentError);
    CHECK_THROWS_AS(generator.normal(queue, values, 0, -1), kiln::ArgumentError);
}

} // namespace

TEST_CASE("Philox gives the test vectors that its authors published", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto first_block = [&](Philox generator) {
        const auto words = queue.allocate<std::uint32_t>(4);
        generator.bits(queue, words);
        return queue.download(words);
    };
    using Block = std::vector<std::uint32_t>;
    CHECK(first_block({}) == Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
    CHECK(first_block({UINT64_MAX, UINT64_MAX, UINT64_MAX}) ==
          Block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
    CHECK(first_block({0x299f31d0'a4093822, 0x03707344'13198a2e, 0x85a308d3'243f6a88}) ==
          Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

TEST_CASE("A generator goes on at the next block, and writes no further than its buffer",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto whole = queue.allocate<std::uint32_t>(1009);
    const auto parts = queue.upload(std::vector<std::uint32_t>(1009));
    Philox{.seed = 1}.bits(queue, whole);
    Philox generator{.seed = 1};
    generator.bits(queue, parts.slice(0, 0));
    generator.bits(queue, parts.slice(0, 1));
    generator.bits(queue, parts.slice(4));
    CHECK(generator.block == 253);
    std::vector<std::uint32_t> expected = queue.download(whole);
    std::fill_n(expected.begin() + 1, 3, 0);
    CHECK(same(queue.download(parts), expected));
}

TEST_CASE("Uniform and normal numbers have their distributions", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    check_distributions<float>(subject.device().queue());
    if (has_doubles(subject)) {
        check_distributions<double>(subject.device().queue());
    }
}
