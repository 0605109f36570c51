#include "support/catch.hpp"

#include <kiln/vec.hpp>

#include <cmath>

using kiln::half;

TEST_CASE("A half has the bits that IEEE 754 gives it", "[core]") {
    CHECK(half(1).bits() == 0x3C00);
    CHECK(half(-2).bits() == 0xC000);
    CHECK(half(-0.0).bits() == 0x8000);
    CHECK(half(1.0 / 3).bits() == 0x3555);
    CHECK(half(65519).bits() == 0x7BFF);
    CHECK(half(65520).bits() == 0x7C00);
    CHECK(half(0x1p-14).bits() == 0x0400);
    CHECK(half(0x1p-24).bits() == 0x0001);
    CHECK(half(1e-30).bits() == 0);
    CHECK(std::isnan(static_cast<float>(half(NAN))));
}

TEST_CASE("Every half survives a round trip, and each midpoint rounds to even", "[core]") {
    int wrong = 0;
    for (std::uint16_t bits = 0; bits < 0x7BFF; ++bits) {
        const double value = half::from_bits(bits);
        const double next = half::from_bits(static_cast<std::uint16_t>(bits + 1));
        wrong += static_cast<int>(half(value).bits() != bits);
        wrong += static_cast<int>(half((value + next) / 2).bits() != bits + (bits % 2));
    }
    CHECK(wrong == 0);
}

TEST_CASE("A Vec has OpenCL's size and alignment", "[core]") {
    CHECK(sizeof(kiln::Vec<float, 3>) == 16);
    CHECK(alignof(kiln::Vec<float, 3>) == 16);
    CHECK(sizeof(kiln::Vec<half, 2>) == 4);
    CHECK(alignof(kiln::Vec<double, 16>) == 128);
}
