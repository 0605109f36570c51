// What reads and writes of images are given: coordinates, pixels and samplers.
#pragma once

#include "types/scalars.cuh"
#include "vectors/vector.cuh"

template <class T> using Vec2 = Vec<T, 0, 1>;
template <class T> using Vec4 = Vec<T, 0, 1, 2, 3>;

enum Shape { plane, layers, volume };

// The bits of a sampler.
constexpr uint normalized_bit = 1, addressing_bits = 14, linear_bit = 32;
constexpr uint address_border = 4, address_repeat = 6, address_mirror = 8;
