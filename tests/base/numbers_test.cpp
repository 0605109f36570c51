#include "base/text/numbers.hpp"
#include "support/catch.hpp"

#include <limits>

TEST_CASE("Floating-point numbers are read as C reads them", "[base]") {
    const auto read = [](std::string_view text) {
        const double value = base::take_double(text);
        return std::pair(value, std::string(text));
    };
    using Read = std::pair<double, std::string>;
    constexpr double infinity = std::numeric_limits<double>::infinity();
    CHECK(read("0.1f") == Read(0.1, "f"));
    CHECK(read("-0x1.8p-3h") == Read(-0x1.8p-3, "h"));
    CHECK(read("+2.") == Read(2, ""));
    CHECK(read("0xg") == Read(0, "xg"));
    CHECK(read("--1") == Read(0, "--1"));
    CHECK(read("4.9406564584124654e-324") == Read(0x1p-1074, ""));
    CHECK(read("0.001e999") == Read(infinity, ""));
    CHECK(read("1000e-999") == Read(0, ""));
    CHECK(read("-0x1p99999") == Read(-infinity, ""));
    // Rounding to a double first would give 1.
    std::string_view just_above_half = "1.00000005960464477539062500001";
    CHECK(base::take_float(just_above_half) == 0x1.000002p0f);
}
