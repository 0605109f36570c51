// CUDA's vector types, with their layouts on the GPU, and dim3.
#pragma once

#define KILN_VECTOR_4(name, T, alignment)                                                          \
    struct alignas(alignment) name {                                                               \
        T x, y, z, w;                                                                              \
    };                                                                                             \
    constexpr name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }

#define KILN_VECTORS(name, T)                                                                      \
    struct name##1 { T x; };                                                                       \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                             \
    struct name##3 { T x, y, z; };                                                                 \
    constexpr name##1 make_##name##1(T x) { return {x}; }                                          \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                                  \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                          \
    KILN_VECTOR_4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define KILN_WIDE_VECTORS(name, T)                                                                 \
    KILN_VECTORS(name, T) KILN_VECTOR_4(name##4_16a, T, 16) KILN_VECTOR_4(name##4_32a, T, 32)

KILN_VECTORS(char, signed char)
KILN_VECTORS(uchar, unsigned char)
KILN_VECTORS(short, short)
KILN_VECTORS(ushort, unsigned short)
KILN_VECTORS(int, int)
KILN_VECTORS(uint, unsigned)
KILN_VECTORS(float, float)
KILN_WIDE_VECTORS(long, long)
KILN_WIDE_VECTORS(ulong, unsigned long)
KILN_WIDE_VECTORS(longlong, long long)
KILN_WIDE_VECTORS(ulonglong, unsigned long long)
KILN_WIDE_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
