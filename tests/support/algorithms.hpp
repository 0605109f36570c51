#pragma once

#include "support/devices.hpp"

#include <kiln/algorithms.hpp>

#include <algorithm>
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
