#pragma once

#include "support/devices.hpp"

#include <kiln/algorithms.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace test {

/// `small` if KILN_TEST_SMALL is set, for tools under which kernels run a thousand times slower.
inline std::size_t large_or(std::size_t large, std::size_t small) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    return std::getenv("KILN_TEST_SMALL") != nullptr ? small : large;
}

/// The same on every run.
template <class T> std::vector<T> random_values(std::size_t count, int low, int high) {
    std::mt19937_64 engine(count);
    std::conditional_t<std::is_integral_v<T>, std::uniform_int_distribution<int>,
                       std::uniform_real_distribution<double>>
        distribution(low, high);
    std::vector<T> values(count);
    for (T& value : values) {
        value = static_cast<T>(distribution(engine));
    }
    return values;
}

/// Lengths for an algorithm on arrays: the smallest, and some that are drawn evenly on a log scale
/// up to what spans many work-groups. KILN_TEST_SEEDS asks for more of those.
inline std::vector<std::size_t> lengths_on(const kiln::Queue& queue) {
    const bool is_gpu = queue.device().type() == kiln::DeviceType::gpu;
    const std::size_t most = large_or(is_gpu ? 600'011 : 70'001, is_gpu ? 20'011 : 1201);
    std::vector<std::size_t> lengths{0, 1, 2, most};
    std::mt19937_64 engine(most);
    std::uniform_real_distribution<double> exponents(1, std::log2(most));
    for (unsigned drawn = 0; drawn < random_seeds(is_gpu ? 6 : 3); ++drawn) {
        lengths.push_back(static_cast<std::size_t>(std::exp2(exponents(engine))));
    }
    return lengths;
}

/// A slice with those values that starts at its allocation's element `offset`.
template <class T>
kiln::Buffer<T> upload_at(const kiln::Queue& queue, const std::vector<T>& values,
                          std::size_t offset) {
    kiln::Buffer<T> slice = queue.allocate<T>(offset + values.size()).slice(offset);
    queue.upload(values, slice);
    return slice;
}

/// A struct of 12 bytes for expressions: the map from t to `scale * t + shift`, and how many were
/// chained to make it. Chaining is associative, but doesn't commute.
struct Affine {
    std::uint32_t scale = 1;
    std::uint32_t shift = 0;
    std::uint32_t steps = 0;

    static kiln::algorithms::Operation chaining() { return {"chain(a, b)", "(T){1, 0, 0}"}; }
    static Affine chain(Affine a, Affine b) {
        return {a.scale * b.scale, (a.shift * b.scale) + b.shift, a.steps + b.steps};
    }
    static std::vector<Affine> random(std::size_t count) {
        std::vector<Affine> maps;
        for (const std::uint32_t number : random_values<std::uint32_t>(count, 0, INT32_MAX)) {
            maps.push_back({number | 1U, number / 3, 1});
        }
        return maps;
    }
    friend bool operator==(const Affine&, const Affine&) = default;
};

/// For vectors that are too long to print: says where they first differ.
template <class T> bool same(const std::vector<T>& got, const std::vector<T>& expected) {
    if (got != expected) {
        UNSCOPED_INFO("they differ from element "
                      << std::ranges::mismatch(got, expected).in1 - got.begin() << " of "
                      << got.size());
    }
    return got == expected;
}

} // namespace test

template <>
inline constexpr kiln::algorithms::StructSource kiln::algorithms::struct_of<test::Affine>{"Affine",
                                                                                          R"(
typedef struct { uint scale, shift, steps; } Affine;
static Affine chain(Affine a, Affine b) {
    const Affine both = {a.scale * b.scale, a.shift * b.scale + b.shift, a.steps + b.steps};
    return both;
})"};
