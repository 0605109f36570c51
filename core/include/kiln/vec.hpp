#pragma once

#include <kiln/half.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

namespace kiln {

/// An OpenCL C vector such as `float4`, with its size and alignment: three lanes take up four.
template <class T, std::size_t N> struct alignas(sizeof(T) * (N == 3 ? 4 : N)) Vec {
    static_assert(N == 2 || N == 3 || N == 4 || N == 8 || N == 16, "not an OpenCL vector width");
    static_assert((std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8) ||
                      std::is_same_v<T, half>,
                  "not an OpenCL vector element");

    std::array<T, N> lanes;

    /// One lane, counted from 0 and not checked.
    constexpr T& operator[](std::size_t lane) { return lanes[lane]; }
    constexpr const T& operator[](std::size_t lane) const { return lanes[lane]; }
    /// The number of lanes.
    static constexpr std::size_t size() { return N; }

    friend bool operator==(const Vec&, const Vec&) = default;
};

namespace detail {

/// The type of a Vec's lanes; any other type itself.
template <class T> struct LaneOf {
    using Type = T;
};
template <class T, std::size_t N> struct LaneOf<Vec<T, N>> {
    using Type = T;
};

} // namespace detail
} // namespace kiln
