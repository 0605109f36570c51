#include "support/catch.hpp"

#include <kiln/buffer.hpp>
#include <kiln/vec.hpp>

#include <cmath>

namespace {

using Floats4 = kiln::Vec<float, 4>;
using Ints3 = kiln::Vec<int, 3>;

template <class V> constexpr bool has_lane_z = requires(V v) { v.z; };
template <class A, class B> constexpr bool can_multiply = requires(A a, B b) { a* b; };
template <class A, class B> constexpr bool can_add_to = requires(A a, B b) { a += b; };

namespace with_own_operator {
template <class T, std::size_t N> int operator+(const kiln::Vec<T, N>& a, kiln::Vec<T, N> /*b*/) {
    return static_cast<int>(a.size());
}
int add_two() { return Ints3{} + Ints3{}; }
} // namespace with_own_operator

} // namespace

TEST_CASE("A Vec is an aggregate with OpenCL C's layout, however it is initialised", "[core]") {
    constexpr Floats4 plain{1, 2, 3, 4};
    STATIC_REQUIRE(plain[3] == 4 && plain.lanes == std::array<float, 4>{1, 2, 3, 4});
    STATIC_REQUIRE(plain == Floats4{{1, 2, 3, 4}} && plain == Floats4{{{1, 2, 3, 4}}});
    STATIC_REQUIRE(plain == Floats4{.lanes = {1, 2, 3, 4}} && plain == Floats4{plain.lanes});
    STATIC_REQUIRE(Floats4{1} == Floats4{1, 0, 0, 0} && Floats4{} != plain);
    STATIC_REQUIRE(kiln::Storable<Ints3> && std::is_trivial_v<kiln::Vec<kiln::half, 2>>);
    STATIC_REQUIRE(sizeof(Ints3) == 16 && alignof(kiln::Vec<double, 16>) == 128);
}

TEST_CASE("x, y, z and w are the first lanes of a Vec", "[core]") {
    kiln::Vec<short, 8> wide{1, 2, 3, 4, 5};
    CHECK(std::array{wide.x, wide.y, wide.z, wide.w} == std::array<short, 4>{1, 2, 3, 4});
    Ints3 point{};
    point.z = 7;
    point[0] = 5;
    CHECK(point.lanes == std::array{5, 0, 7});
    CHECK(point.x == 5);
    STATIC_REQUIRE(has_lane_z<Ints3> && !has_lane_z<kiln::Vec<int, 2>>);
}

TEST_CASE("Arithmetic on a Vec goes lane by lane", "[core]") {
    constexpr Floats4 v{1, 2, 4, 8};
    STATIC_REQUIRE(v + v * v == Floats4{2, 6, 20, 72});
    STATIC_REQUIRE(8 / v - 0.5 == Floats4{7.5, 3.5, 1.5, 0.5});
    STATIC_REQUIRE(-Ints3{7, -8, 9} % 4 == Ints3{-3, 0, -1});
    CHECK(std::signbit((-Floats4{}).x));

    Ints3 changed{10, 20, 30};
    changed -= changed.x;
    ((changed += Ints3{1, 2, 3}) *= 3) /= 2;
    CHECK(changed.lanes == std::array{1, 18, 34});

    using Shorts = kiln::Vec<std::uint16_t, 2>;
    STATIC_REQUIRE(Shorts{65535, 2} * 65535 == Shorts{1, 65534});
    STATIC_REQUIRE((Ints3{INT32_MAX} + 1)[0] == INT32_MIN);

    // Above 2048, halves are even numbers.
    const kiln::Vec<kiln::half, 2> halves{kiln::half(2048), kiln::half(0.5)};
    CHECK((halves + 1).x == 2048);
    CHECK((-halves * halves).y == -0.25);

    STATIC_REQUIRE(!can_multiply<Ints3, float> && !can_multiply<Ints3, kiln::Vec<int, 4>>);
    STATIC_REQUIRE(can_add_to<Floats4, int> && !can_add_to<float, Floats4>);
    CHECK(with_own_operator::add_two() == 3);
}
