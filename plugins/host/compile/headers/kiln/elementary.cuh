// The exponentials, logarithms, sine and cosine of floats, with no branch and no call, so that a
// loop over work-items can compute them in vectors. glibc has vector forms too, but its logf is
// beyond OpenCL's bound, and they give other last bits than the scalar forms at a loop's end.
//
// Each brings its argument close to zero, and sums a Taylor series there.
#pragma once

#include "kiln/runtime.cuh"

namespace kiln_host {

// ln 2 in two parts. The first has so few digits that its product with an exponent is exact.
constexpr float ln2_high = 0x1.62e4p-1f, ln2_low = 0x1.7f7d1cp-20f;

// A NaN stays one.
inline float limited(float x, float low, float high) {
    x = x < low ? low : x;
    return x > high ? high : x;
}

// For a value far below 2^22. The sum has no digits after the point.
inline int nearest_int(float x) { return int(bit_cast<unsigned>(x + 0x1.8p23f) - 0x4b400000U); }

// e^r * 2^n, for an r of at most half of ln 2. It scales in two steps, since 2^n may be no float.
inline float scaled_exp(float r, int n) {
    float sum = 1.0f / 720 + r * (1.0f / 5040);
    sum = 1.0f / 120 + r * sum;
    sum = 1.0f / 24 + r * sum;
    sum = 1.0f / 6 + r * sum;
    sum = 0.5f + r * sum;
    sum = 1 + (r + r * r * sum);
    const int first = n >> 1;
    return sum * bit_cast<float>(unsigned(first + 127) << 23) *
           bit_cast<float>(unsigned(n - first + 127) << 23);
}

inline float exp(float x) {
    x = limited(x, -104, 89);
    const int n = nearest_int(x * 1.44269504f);
    return scaled_exp(x - float(n) * ln2_high - float(n) * ln2_low, n);
}

inline float exp2(float x) {
    x = limited(x, -151, 129);
    const int n = nearest_int(x);
    return scaled_exp((x - float(n)) * 0.693147181f, n);
}

// A positive x is m * 2^exponent, with an m between the roots of 1/2 and of 2.
struct Logarithm {
    float exponent;
    // ln m is the sum of these. The first, m - 1, is exact.
    float first, rest;

    explicit Logarithm(float x) {
        const bool is_denormal = x < 0x1p-126f;
        const unsigned bits = bit_cast<unsigned>(is_denormal ? x * 0x1p23f : x);
        const int steps = int(bits - 0x3f3504f3U) >> 23;
        exponent = float(steps) - (is_denormal ? 23.0f : 0.0f);
        first = bit_cast<float>(bits - (unsigned(steps) << 23)) - 1;
        // ln m = 2 atanh s
        const float s = first / (2 + first);
        const float z = s * s;
        rest = s * (z * (2.0f / 3 + z * (2.0f / 5 + z * (2.0f / 7 + z * (2.0f / 9)))) - first);
    }

    // `result`, unless x has no finite logarithm.
    static float checked(float x, float result) {
        result = x < __builtin_inff() ? result : x;
        result = x == 0 ? -__builtin_inff() : result;
        return x < 0 ? __builtin_nanf("") : result;
    }
};

inline float log(float x) {
    const Logarithm parts(x);
    const float small = parts.rest + parts.exponent * ln2_low;
    return Logarithm::checked(x, parts.exponent * ln2_high + (parts.first + small));
}

inline float log2(float x) {
    const Logarithm parts(x);
    const float fraction = parts.first + (parts.first * 0.442695041f + parts.rest * 1.44269504f);
    return Logarithm::checked(x, parts.exponent + fraction);
}

#ifdef __AVX2__
// How far x is from a whole number of turns, from -1/2 to 1/2. It multiplies by 1/(2 pi) in pieces
// of 28 bits, so each product is exact, and drops the whole turns as it goes.
inline double turns_in(float x) {
    double turns = 0;
    const auto add = [&](double piece) {
        turns += x * piece;
        turns -= __builtin_rint(turns);
    };
    add(0xa2f9836p-30), add(0xe4e4415p-58), add(0x29fc275p-86), add(0x7d1f534p-114);
    add(0xddc0db6p-142), add(0x295993cp-170), add(0x439041fp-198);
    return turns;
}

// For at most a quarter turn.
inline float sine_of_turns(double turns) {
    const double r = turns * 6.283185307179586;
    const double z = r * r;
    double sum = -1.0 / 39916800 + z * (1.0 / 6227020800);
    sum = 1.0 / 362880 + z * sum;
    sum = -1.0 / 5040 + z * sum;
    sum = 1.0 / 120 + z * sum;
    sum = -1.0 / 6 + z * sum;
    return float(r + r * z * sum);
}

inline float sin(float x) {
    const double turns = turns_in(x);
    const double size = __builtin_fabs(turns);
    const float sine =
        sine_of_turns(__builtin_copysign(size < 0.5 - size ? size : 0.5 - size, turns));
    return x == 0 ? x : sine;
}
inline float cos(float x) { return sine_of_turns(0.25 - __builtin_fabs(turns_in(x))); }
#else
// Without an instruction that rounds, the C library's are quicker.
inline float sin(float x) { return __builtin_sinf(x); }
inline float cos(float x) { return __builtin_cosf(x); }
#endif

} // namespace kiln_host
