#include "support/algorithms.hpp"

#include <numeric>

using namespace test;
namespace algorithms = kiln::algorithms;
using algorithms::Operation;

namespace {

/// One way to fold, on the device and here.
template <class T, class A> struct Folding {
    std::vector<T> (*values)(std::size_t);
    Operation operation;
    A (*combine)(A, A);

    A fold(const std::vector<T>& all, std::size_t first, std::size_t count,
           std::size_t step = 1) const {
        A total{};
        for (std::size_t index = 0; index < count; ++index) {
            total = combine(total, all[first + (index * step)]);
        }
        return total;
    }
};

Folding<std::int16_t, int> sums() {
    return {[](std::size_t count) { return random_values<std::int16_t>(count, -999, 999); },
            Operation::sum(), [](int a, int b) { return a + b; }};
}

Folding<Affine, Affine> chains() { return {Affine::random, Affine::chaining(), Affine::chain}; }

/// From 0 to `length`. The segments' lengths differ widely, and some are 0.
std::vector<int> random_offsets(std::size_t length, std::size_t segments) {
    std::vector<int> offsets{0, static_cast<int>(length)};
    for (const double draw : random_values<double>(segments - 1, 0, 1)) {
        offsets.push_back(static_cast<int>(std::pow(draw, 6) * static_cast<double>(length)));
    }
    std::ranges::sort(offsets);
    return offsets;
}

template <class T, class A>
void check_segments(const kiln::Queue& queue, const Folding<T, A>& folding) {
    for (const std::size_t length : lengths_on(queue)) {
        const std::vector<T> values = folding.values(length);
        const auto in = upload_at(queue, values, length % 3 / 2);
        for (const std::size_t segments :
             {std::size_t{1}, std::size_t{3}, (length / 200) + 1, (length / 12) + 1, length + 1}) {
            INFO(length << " elements in " << segments << " segments");
            const std::vector<int> offsets = random_offsets(length, segments);
            std::vector<A> expected;
            expected.reserve(segments);
            for (std::size_t segment = 0; segment < segments; ++segment) {
                expected.push_back(folding.fold(values, offsets[segment],
                                                offsets[segment + 1] - offsets[segment]));
            }
            const auto out = queue.allocate<A>(segments);
            algorithms::reduce_segments(queue, in, queue.upload(offsets), out, folding.operation);
            CHECK(same(queue.download(out), expected));
        }
    }
}

template <class T, class A>
void check_axes(const kiln::Queue& queue, const Folding<T, A>& folding) {
    const std::size_t long_side = lengths_on(queue).at(3) / 6;
    for (const std::array<std::size_t, 3> sides : std::vector<std::array<std::size_t, 3>>{
             {1, 1, 1}, {5, 0, 2}, {37, 5, 3}, {3, long_side, 1}, {long_side, 1, 3}}) {
        const std::size_t count = 2 * sides[0] * sides[1] * sides[2];
        const std::vector<T> values = folding.values(count);
        for (std::size_t axis = 0, inner = 1; axis < 3; inner *= sides.at(axis++)) {
            INFO(sides[0] << " x " << sides[1] << " x " << sides[2] << " along " << axis);
            std::vector<A> expected(2 * sides.at((axis + 1) % 3) * sides.at((axis + 2) % 3));
            for (std::size_t at = 0; at < expected.size(); ++at) {
                expected[at] =
                    folding.fold(values, (at / inner * inner * sides.at(axis)) + (at % inner),
                                 sides.at(axis), inner);
            }
            const auto out = queue.allocate<A>(expected.size());
            algorithms::reduce_axis(queue, queue.upload(values), out,
                                    {sides[0], sides[1], sides[2]}, axis, folding.operation);
            CHECK(same(queue.download(out), expected));
        }
    }
}

template <class Key, class T, class A>
void check_runs(const kiln::Queue& queue, const Folding<T, A>& folding) {
    for (const std::size_t length : lengths_on(queue)) {
        const std::vector<T> values = folding.values(length);
        for (const std::size_t segments : {std::size_t{1}, (length / 50) + 1, (4 * length) + 1}) {
            INFO(length << " elements in up to " << segments << " runs");
            std::vector<int> offsets = random_offsets(length, segments);
            offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
            std::vector<Key> keys;
            std::vector<Key> run_keys;
            std::vector<A> totals;
            for (std::size_t run = 0; run + 1 < offsets.size(); ++run) {
                run_keys.push_back(static_cast<Key>(run % 3));
                keys.resize(offsets[run + 1], run_keys.back());
                totals.push_back(
                    folding.fold(values, offsets[run], offsets[run + 1] - offsets[run]));
            }
            const auto out_keys = queue.allocate<Key>(totals.size());
            const auto out = queue.allocate<A>(totals.size());
            CHECK(algorithms::reduce_by_key(queue, upload_at(queue, keys, length % 3 / 2),
                                            queue.upload(values), out_keys, out,
                                            folding.operation) == totals.size());
            CHECK(same(queue.download(out_keys), run_keys));
            CHECK(same(queue.download(out), totals));
        }
    }
}

} // namespace

TEST_CASE("Sums by segment, along an axis and by key equal a loop's", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_segments(queue, sums());
    check_axes(queue, sums());
    check_runs<int>(queue, sums());
}

TEST_CASE("Reductions by segment, along an axis and by key keep the order of structs",
          "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_segments(queue, chains());
    check_axes(queue, chains());
    check_runs<std::uint8_t>(queue, chains());
}

TEST_CASE("An empty segment gives the identity, and offsets can't reach outside the input",
          "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto out = queue.allocate<float>(5);
    algorithms::reduce_segments(queue, queue.upload(std::vector<float>{4, 2, NAN, 7}),
                                queue.upload(std::vector<std::int64_t>{-5, 2, 3, 3, 99, 1}), out,
                                Operation::minimum());
    const std::vector<float> got = queue.download(out);
    CHECK(std::tuple(got[0], std::isnan(got[1]), got[2], got[3], got[4]) ==
          std::tuple(2, true, INFINITY, 7, INFINITY));
}

TEST_CASE("Reductions of parts refuse sizes and axes that don't fit", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto in = queue.upload(counting<std::int16_t>(6));
    const auto keys = queue.upload(counting<int>(6));
    const auto out = queue.allocate<int>(4);
    const auto refusal = [](const auto& call) { return message_from<kiln::ArgumentError>(call); };
    CHECK_THAT(refusal([&] { algorithms::reduce_segments(queue, in, keys, out); }),
               has("'offsets' has 6 elements, but needs 5"));
    CHECK_THAT(refusal([&] { algorithms::reduce_axis(queue, in, out, {3, 2}, 2); }),
               has("has no axis 2"));
    CHECK_THAT(refusal([&] { algorithms::reduce_axis(queue, in, out, {3, 2}, 1); }),
               has("each array gives 3"));
    CHECK_THAT(refusal([&] { algorithms::reduce_axis(queue, in, out, {3, 2}, 0); }),
               has("'in' has 6 elements, but needs 4 x 3"));
    CHECK_THAT(
        refusal([&] { algorithms::reduce_by_key(queue, keys, in, out.slice(0, 2), out.slice(2)); }),
        has("it found 6, but its output has room for 2"));
    CHECK(queue.download(out) == std::vector{0, 1, 0, 1});
}
