#pragma once

namespace test {

/// For the kernel `slow` of basic.cl and basic.cu.
inline constexpr unsigned slow_steps = 20'000'000;

/// What that kernel makes of 1.
inline unsigned slow_result() {
    static const unsigned result = [] {
        unsigned state = 1;
        for (unsigned step = 0; step < slow_steps; ++step) {
            state = (state * 1664525U) + 1013904223U + (state >> 31U);
        }
        return state;
    }();
    return result;
}

} // namespace test
