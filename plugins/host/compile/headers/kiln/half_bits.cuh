// The bits of 16-bit floating-point numbers, to and from wider ones.
#pragma once

#include "kiln/runtime.cuh"

namespace kiln_host {

enum class Towards { nearest, zero, up, down };

inline float half_to_float(unsigned short bits) {
    const int magnitude = bits & 0x7fff;
    // An exponent's bias grows from 15 to 127. That of infinities and NaNs becomes all ones.
    const int rebiased = (magnitude << 13) + (magnitude >= 0x7c00 ? 224 << 23 : 112 << 23);
    const int result = magnitude < 0x400 ? bit_cast<int>(float(magnitude) * 0x1p-24f) : rebiased;
    return bit_cast<float>(unsigned(result) | unsigned(bits & 0x8000) << 16);
}

// To the nearest, in a form that a compiler can vectorise.
inline unsigned short float_to_half(float value) {
    const int magnitude = bit_cast<int>(value) & 0x7fffffff;
    const int normal = (unsigned(magnitude) - (112 << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    // The last digit of a float just above 0.5 is worth as much as that of a denormal half.
    const int denormal = bit_cast<int>(bit_cast<float>(magnitude) + 0.5f) - bit_cast<int>(0.5f);
    const int finite = magnitude < 113 << 23 ? denormal : normal < 0x7c00 ? normal : 0x7c00;
    return magnitude > 0x7f800000 ? 0x7fff : finite | (bit_cast<int>(value) >> 16 & 0x8000);
}

// For a format with that many bits of fraction: 10 for a half, and 7 for a bfloat16.
template <int fraction = 10> inline unsigned short to_half_bits(double value, Towards direction) {
    using Bits = unsigned long long;
    constexpr int bias = (1 << (14 - fraction)) - 1;
    constexpr Bits infinity = Bits(2 * bias + 1) << fraction;
    const Bits bits = bit_cast<Bits>(value);
    const bool is_negative = bits >> 63;
    const int wide_exponent = int(bits >> 52 & 0x7ff);
    if (wide_exponent == 0x7ff) {
        return value != value ? 0x7fff : is_negative << 15 | infinity;
    }
    // A denormal result has the least exponent, and loses more digits.
    const int exponent = wide_exponent - 1023 + bias;
    const int lost = 52 - fraction + (exponent < 1 ? 1 - exponent : 0);
    const int shift = lost < 63 ? lost : 63;
    const Bits digits = (bits & ((1ULL << 52) - 1)) | Bits(wide_exponent != 0) << 52;
    const Bits rest = digits & ((1ULL << shift) - 1);
    Bits result = (digits >> shift) + (Bits(exponent < 1 ? 0 : exponent - 1) << fraction);

    const bool is_outwards = direction == (is_negative ? Towards::down : Towards::up);
    const bool is_nearest = direction == Towards::nearest;
    result += is_nearest ? rest + (result & 1) > 1ULL << (shift - 1) : is_outwards && rest != 0;
    const Bits limit = is_nearest || is_outwards ? infinity : infinity - 1;
    return is_negative << 15 | (result < limit ? result : limit);
}

} // namespace kiln_host
