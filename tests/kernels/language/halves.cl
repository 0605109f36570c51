#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL FP_CONTRACT OFF
#include "check.h"

// clang-format off
#define BITS(value, bits) CHECK(as_ushort(value) == bits)

constant half table[] = {1.0h, 0.1h, -2, 65504.0f, 1e-7h, 1.0h / 3};
constant half4 lanes = (half4)(1, 2, 3, 4) * 0.5h;
typedef struct __attribute__((packed)) { char tag; half value; half2 pair; } Packed;
typedef union { half value; ushort bits; } Either;

half twice(half x) { return x + x; }

TEST(literals) {
    CHECK(sizeof(1.0h) == 2 && sizeof(half3) == 8 && sizeof(1.0h + 1) == 2 && sizeof(1.0h + 1.0f) == 4);
    BITS(table[zero], 0x3c00), BITS(table[zero + 1], 0x2e66), BITS(table[zero + 2], 0xc000);
    BITS(table[zero + 3], 0x7bff), BITS(table[zero + 4], 2), BITS(table[zero + 5], 0x3555);
    SAME(lanes, (half4)(0.5h, 1, 1.5h, 2));
    BITS(HALF_MAX, 0x7bff), BITS(HALF_MIN, 0x400), BITS(HALF_EPSILON, 0x1400), BITS(-0.0h, 0x8000);
    BITS(M_PI_H, 0x4248), BITS(M_E_H, 0x4170), BITS(M_LN2_H, 0x398c), BITS(M_SQRT1_2_H, 0x39a8);
    BITS(M_LOG2E_H, 0x3dc5), BITS(M_LOG10E_H, 0x36f3), BITS(M_LN10_H, 0x409b), BITS(M_1_PI_H, 0x3518);
    BITS(M_2_SQRTPI_H, 0x3c83), BITS((half)INFINITY, 0x7c00), BITS((half)2049, 0x6800), BITS((half)2051, 0x6802);
}

TEST(each_step_rounds_to_half) {
    const half one = 1 + zero, big = 2048 + zero;
    CHECK(big + one == 2048 && big + 3 == 2052 && big + 1.0f == 2049 && (half)(big + one) - big == 0);
    CHECK(isinf(big * 32) && twice(big) == 4096 && one / 3 == table[5]);
    half sum = big;
    sum += 1, sum++, ++sum;
    CHECK(sum == 2048 && sum-- == 2048 && sum == 2047 && --sum == 2046);
    sum = big, sum += 1.001f;
    CHECK(sum == 2050);
    int count = 2049 + zero;
    count += one;
    float wide = 2048 + zero;
    wide += one, wide *= one + one;
    CHECK(count == 2048 && wide == 4098);
}

TEST(tests_and_choices) {
    const half one = 1 + zero, none = zero, nan = as_half((ushort)(0x7e00 + zero));
    CHECK(one && !none && !-none && (bool)nan && (none || one) == 1);
    CHECK(nan != nan && !(nan < one) && !(nan >= one) && none == -none && -one < none);
    CHECK((one > 0 ? one : 2) == 1 && sizeof(zero ? one : 2.0f) == 4);
    const half4 v = (half4)(one, none, nan, -one);
    SAME(v > none, (short4)(-1, 0, 0, 0));
    SAME(!v, (short4)(0, -1, 0, 0));
    SAME(isnan(v), (short4)(0, 0, -1, 0));
    SAME(signbit(v.xw), (short2)(0, -1));
    SAME(isnormal((half4)(HALF_MIN * one, HALF_MIN * 0.5h * one, HALF_MAX, nan)), (short4)(-1, 0, -1, 0));
    SAME(isnan(v) ? (half4)7 : v, (half4)(1, 0, 7, -1));
    SAME(select(v.xy, v.ww, (short2)(0, -1)), (half2)(1, -1));
    SAME_SCALAR(bitselect(one, -one, -none), -one);
    SAME(shuffle(v, (ushort2)(3, 0)), (half2)(-1, 1));
}

TEST(vectors) {
    const half one = 1 + zero;
    half3 three = (half3)(1, 2, 3) * one;
    three.zx += (half2)(10, 20), three.y *= 4, three /= (half)2;
    SAME(three, (half3)(10.5h, 4, 6.5h));
    const half16 all_lanes = convert_half16((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) + zero);
    SAME((all_lanes * all_lanes - all_lanes + one).hi, (half8)(57, 73, 91, 111, 133, 157, 183, 211));
    SAME(fma(all_lanes.s123, three, -all_lanes.s456), (half3)(6.5h, 3, 13.5h));
    SAME(mad(all_lanes.lo.lo, (half4)one, (half4)2), (half4)(2, 3, 4, 5));
    SAME_SCALAR(fma(table[5] * one, (half)3, -one), -0x1p-12h);
    SAME_SCALAR(dot(all_lanes.s1234, all_lanes.s4321), (half)20);
    SAME_SCALAR(length(all_lanes.s34), (half)5);
    SAME_SCALAR(distance(all_lanes.s12, all_lanes.s46), (half)5);
    SAME(cross(all_lanes.s100, all_lanes.s010), (half3)(0, 0, 1));
    SAME(normalize(all_lanes.s08), (half2)(0, 1));
    SAME(clamp(all_lanes.s059, one, (half)7), (half3)(1, 5, 7));
    SAME(mix(all_lanes.s02, all_lanes.s46, 0.25h), (half2)(1, 3));
    SAME(step((half)2, all_lanes.s123), (half3)(0, 1, 1));
    SAME(smoothstep((half)0, (half)4, all_lanes.s028), (half3)(0, 0.5h, 1));
    SAME(sign(-all_lanes.s09), (half2)(0, -1));
    SAME(max(all_lanes.s18, (half)5), (half2)(5, 8));
}

TEST(parts_of_a_number) {
    const half one = 1 + zero, none = zero;
    BITS(nextafter(one, (half)2), 0x3c01), BITS(nextafter(one, none), 0x3bff), BITS(nextafter(-one, none), 0xbbff);
    BITS(nextafter(none, -one), 0x8001), BITS(nextafter(HALF_MAX * one, one / none), 0x7c00);
    half whole;
    BITS(fract(-0x1p-14h * one, &whole), 0x3bff), CHECK(whole == -1);
    half2 wholes;
    SAME(modf((half2)(2.5h, -3.25h) * one, &wholes), (half2)(0.5h, -0.25h)), SAME(wholes, (half2)(2, -3));
    CHECK(sincos(none, &whole) == 0 && whole == 1);
    int2 exponents;
    SAME(frexp((half2)(0x1p-24h, 48) * one, &exponents), (half2)(0.5h, 0.75h)), SAME(exponents, (int2)(-23, 6));
    int quotient;
    CHECK(remquo(7 * one, (half)2, &quotient) == -1 && quotient == 4);
    CHECK(ilogb(0x1p-20h * one) == -20 && ldexp(one, -24) == 0x1p-24h && isnan(nan((ushort)zero)));
    CHECK(sizeof(nan((ushort)1)) == 2 && copysign(one, -none) == -1 && fabs(-one) == 1);
}

TEST(memory) {
    const half one = 1 + zero;
    global half* const out = (global half*)(report + 100);
    vstore4((half4)(1, 2, 3, 4) * one, 0, out + 1);
    out[0] = 9, out[2] += 0.5h;
    SAME(vload3(0, out), (half3)(9, 1, 2.5h));
    SAME_SCALAR(vload_half(2, out), 2.5f);
    volatile global half* const shaky = out;
    shaky[0] -= one, shaky[1]++, shaky[3] = shaky[0] * shaky[1];
    SAME(vload4(0, out), (half4)(8, 2, 2.5h, 16));
    global Packed* const packed = (global Packed*)(report + 110);
    packed->value = one, packed->pair = (half2)(2, 3), packed->value += packed->pair.y, packed->pair.x--;
    CHECK(packed->value == 4 && packed->pair.x == 1 && sizeof(Packed) == 7);
    const Packed own[2] = {{1, zero + 5}, {2, 6.0f + zero}};
    CHECK(own[zero].value == 5 && own[1 + zero].value == 6);
    const Either either = {one};
    half zeros[3] = {one};
    local half tile[2];
    tile[zero] = zeros[2 - zero];
    CHECK(either.bits == 0x3c00 && tile[0] == 0);
}
