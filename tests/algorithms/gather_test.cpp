#include "support/algorithms.hpp"

using namespace test;
namespace algorithms = kiln::algorithms;

namespace {

template <class Position, class T>
void check_moves(const kiln::Queue& queue, const std::vector<T>& values) {
    // A permutation, in which a few positions point outside.
    std::vector<Position> positions = counting<Position>(values.size());
    std::ranges::shuffle(positions, std::mt19937_64(values.size()));
    for (std::size_t at = 1; at < positions.size(); at += 7) {
        positions[at] = static_cast<Position>(at % 2 == 0 ? values.size() : -1);
    }
    std::vector<T> gathered = values;
    std::vector<T> scattered = values;
    for (std::size_t at = 0; at < positions.size(); ++at) {
        if (const auto position = static_cast<std::size_t>(positions[at]);
            position < values.size()) {
            gathered[at] = values[position];
            scattered[position] = values[at];
        }
    }
    const auto in = upload_at(queue, values, values.size() % 2);
    const auto out = queue.upload(values);
    algorithms::gather(queue, in, queue.upload(positions), out);
    CHECK(same(queue.download(out), gathered));
    algorithms::scatter(queue, in, queue.upload(positions), in);
    CHECK(same(queue.download(in), scattered));
}

} // namespace

TEST_CASE("gather and scatter move elements, and skip positions that point outside",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    for (const std::size_t length : lengths_on(queue)) {
        check_moves<int>(queue, random_values<std::int16_t>(length, 0, 30'000));
        check_moves<std::uint64_t>(queue, Affine::random(length));
    }
    const auto six = queue.allocate<int>(6);
    CHECK_THAT(message_from<kiln::ArgumentError>(
                   [&] { algorithms::gather(queue, six, six, six.slice(1)); }),
               has("gather: 'positions' has 6 elements, but needs 5"));
}
