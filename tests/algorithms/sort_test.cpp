#include "support/algorithms.hpp"

#include <cstring>
#include <numeric>

using namespace test;
namespace algorithms = kiln::algorithms;
using algorithms::SortOrder;

namespace {

/// Random bits, so every kind of NaN too, with many repeats and with both zeros.
template <class T> std::vector<T> random_keys(std::size_t count) {
    std::mt19937_64 engine(count);
    std::vector<T> keys(count);
    const std::array<std::uint64_t, 4> special{0, 1ULL << (8 * sizeof(T) - 1), ~0ULL,
                                               ~0ULL >> (65 - 8 * sizeof(T))};
    for (std::size_t at = 0; at < count; ++at) {
        const std::uint64_t bits = engine() % 8 == 0 ? special.at(engine() % 4) : engine();
        std::memcpy(static_cast<void*>(&keys[at]), &bits, sizeof(T));
        keys[at] = engine() % 4 == 0 ? keys[engine() % (at + 1)] : keys[at];
    }
    return keys;
}

template <class T> auto comes_before(SortOrder order) {
    return [order](T a, T b) {
        using Number = std::conditional_t<std::is_integral_v<T>, T, double>;
        const Number low = order == SortOrder::ascending ? a : b;
        const Number high = order == SortOrder::ascending ? b : a;
        return low < high || (!std::isnan(low) && std::isnan(high));
    };
}

template <class T>
std::vector<std::uint32_t> sorted_positions(const std::vector<T>& keys, SortOrder order) {
    std::vector<std::uint32_t> positions = counting<std::uint32_t>(keys.size());
    std::ranges::stable_sort(positions, comes_before<T>(order),
                             [&](std::size_t at) { return keys[at]; });
    return positions;
}

/// Whether `got` has the very bits of `values` in that order.
template <class T>
bool has_order(const kiln::Queue& queue, const kiln::Buffer<T>& got, const std::vector<T>& values,
               const std::vector<std::uint32_t>& positions) {
    std::vector<T> expected(values.size());
    std::ranges::transform(positions, expected.begin(), [&](std::size_t at) { return values[at]; });
    return expected.empty() ||
           std::memcmp(queue.download(got).data(), expected.data(), got.size_bytes()) == 0;
}

SortOrder order_for(std::size_t length) {
    return length % 2 == 0 ? SortOrder::descending : SortOrder::ascending;
}

template <class T> void check_sort(const kiln::Queue& queue) {
    for (const std::size_t length : lengths_on(queue)) {
        INFO(length << " of " << to_string(kiln::type_of<T>.kind));
        const std::vector<T> keys = random_keys<T>(length);
        const auto in = upload_at(queue, keys, length % 3);
        const auto out = queue.allocate<T>(length);
        algorithms::sort(queue, in, out, SortOrder::descending);
        CHECK(has_order(queue, out, keys, sorted_positions(keys, SortOrder::descending)));
        algorithms::sort(queue, in);
        CHECK(has_order(queue, in, keys, sorted_positions(keys, SortOrder::ascending)));
    }
}

template <class Key, class T> void check_sort_by_key(const kiln::Queue& queue) {
    for (const std::size_t length : lengths_on(queue)) {
        INFO(length << " values of " << sizeof(T) << " bytes");
        const std::vector<Key> keys = random_keys<Key>(length);
        const auto bytes =
            upload_at(queue, random_values<std::uint8_t>(length * sizeof(T), 0, 255), length % 2);
        const auto values = bytes.template as<T>();
        const std::vector<T> original = queue.download(values);
        const auto sorted = queue.upload(keys);
        algorithms::sort_by_key(queue, sorted, values, order_for(length));
        const std::vector<std::uint32_t> positions = sorted_positions(keys, order_for(length));
        CHECK(has_order(queue, sorted, keys, positions));
        CHECK(has_order(queue, values, original, positions));
    }
}

template <class Key, class Position> void check_argsort(const kiln::Queue& queue) {
    for (const std::size_t length : lengths_on(queue)) {
        const std::vector<Key> keys = random_keys<Key>(length);
        const auto in = queue.upload(keys);
        const auto positions = queue.allocate<Position>(length);
        algorithms::argsort(queue, in, positions, order_for(length));
        const std::vector<std::uint32_t> expected = sorted_positions(keys, order_for(length));
        CHECK(same(queue.download(positions),
                   std::vector<Position>(expected.begin(), expected.end())));
        CHECK(has_order(queue, in, keys, counting<std::uint32_t>(length)));
    }
}

template <class T> void check_bounds(const kiln::Queue& queue) {
    for (const std::size_t length : lengths_on(queue)) {
        const SortOrder order = order_for(length);
        std::vector<T> sorted = random_keys<T>(length);
        std::vector<T> wanted = random_keys<T>(300);
        wanted.insert(wanted.end(), sorted.begin(),
                      sorted.begin() + std::min<std::ptrdiff_t>(std::ssize(sorted), 300));
        std::ranges::sort(sorted, comes_before<T>(order));
        std::vector<int> lower;
        std::vector<int> upper;
        for (const T key : wanted) {
            const auto [first, end] =
                std::equal_range(sorted.begin(), sorted.end(), key, comes_before<T>(order));
            lower.push_back(static_cast<int>(first - sorted.begin()));
            upper.push_back(static_cast<int>(end - sorted.begin()));
        }
        const auto positions = queue.allocate<int>(wanted.size());
        algorithms::lower_bound(queue, queue.upload(sorted), queue.upload(wanted), positions,
                                order);
        CHECK(same(queue.download(positions), lower));
        algorithms::upper_bound(queue, queue.upload(sorted), queue.upload(wanted), positions,
                                order);
        CHECK(same(queue.download(positions), upper));
    }
}

} // namespace

TEST_CASE("sort is stable in both directions, with NaNs as the greatest and both zeros equal",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_sort<float>(queue);
    const auto keys = queue.upload(std::vector<float>{-NAN, 0.0f, INFINITY, -0.0f, -INFINITY, -1});
    algorithms::sort(queue, keys);
    const std::vector<float> got = queue.download(keys);
    CHECK(std::vector(got.begin(), got.end() - 1) ==
          std::vector<float>{-INFINITY, -1, 0, 0, INFINITY});
    CHECK((!std::signbit(got[2]) && std::signbit(got[3]) && std::isnan(got[5])));
}

TEST_CASE("sort takes every integer and floating type", "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_sort<std::int8_t>(queue);
    check_sort<kiln::half>(queue);
    check_sort<std::uint32_t>(queue);
    check_sort<std::int64_t>(queue);
    check_sort<double>(queue);
}

TEST_CASE("sort_by_key and argsort keep the order of equal keys", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    check_sort_by_key<std::int16_t, std::uint32_t>(subject.device().queue());
    check_argsort<std::int32_t, std::uint32_t>(subject.device().queue());
}

TEST_CASE("sort_by_key moves values of any size", "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    check_sort_by_key<std::uint8_t, std::array<std::uint8_t, 3>>(queue);
    check_sort_by_key<std::uint64_t, std::array<std::uint64_t, 2>>(queue);
    check_sort_by_key<std::uint16_t, std::array<std::uint32_t, 5>>(queue);
    check_argsort<std::uint16_t, std::uint64_t>(queue);
}

TEST_CASE("sort_by orders structs by an expression", "[algorithms][long]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    std::vector<Affine> maps = Affine::random(lengths_on(queue).at(3));
    const auto sorted = queue.upload(maps);
    algorithms::sort_by<std::uint8_t>(queue, sorted, "x.shift % n", {{"n", 37U}},
                                      SortOrder::descending);
    std::ranges::stable_sort(maps, std::greater(), [](Affine map) { return map.shift % 37; });
    CHECK(same(queue.download(sorted), maps));
}

TEST_CASE("lower_bound and upper_bound agree with the standard library's", "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    check_bounds<float>(subject.device().queue());
    check_bounds<std::int8_t>(subject.device().queue());
}

TEST_CASE("A sort takes shifted buffers, and refuses wrong sizes and outputs that overlap",
          "[algorithms]") {
    FOR_EACH(opencl_c_subjects());
    const kiln::Queue queue = subject.device().queue();
    const auto all = queue.upload(std::vector<float>{3, 1, 2, 0});
    algorithms::sort(queue, all.slice(0, 3), all.slice(1));
    CHECK(queue.download(all) == std::vector<float>{3, 1, 2, 3});
    CHECK_THAT(
        message_from<kiln::ArgumentError>([&] { algorithms::sort(queue, all, all.slice(1)); }),
        has("sort: 'out' has 3 elements, but needs 4"));
    CHECK_THAT(message_from<kiln::ArgumentError>([&] { algorithms::sort_by_key(queue, all, all); }),
               has("its outputs overlap"));
}
