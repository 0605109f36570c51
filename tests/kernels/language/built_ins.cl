#include "check.h"

// clang-format off
#define NEAR(actual, expected) CHECK(fabs((actual) - (expected)) <= 2e-3f * fabs(expected))

TEST(integer_functions) {
    const long big = LONG_MAX - zero;
    CHECK(abs(-INT_MAX + zero) == INT_MAX && abs_diff(big, -big) == ULONG_MAX - 1);
    CHECK(add_sat(big, 1L) == big && sub_sat(-big, 5L) == LONG_MIN && sub_sat(1u + zero, 2u) == 0);
    CHECK(hadd(big, big) == big && rhadd(-3 + zero, 0) == -1 && clz((short)(-1 + zero)) == 0);
    CHECK(mul_hi(big, -4L) == -2 && mul_hi((ushort)65535, (ushort)(65535 + zero)) == 65534);
    CHECK(mad_sat(big, 2L, -big) == big && mad_sat(big, -2L, big) == -big && mad_sat(big, -big, 0L) == LONG_MIN);
    CHECK(mad_sat((uchar)16, (uchar)(16 + zero), (uchar)0) == 255 && mad_hi(1 << 30, 8 + zero, 1) == 3);
    CHECK(rotate((uchar)(0x81 + zero), (uchar)9) == 3 && rotate(big, -1L) == (long)0xbfffffffffffffff);
    CHECK(upsample((char)(-1 + zero), (uchar)2) == -254 && popcount((char)(-1 + zero)) == 8);
    SAME(clamp((short2)(-5 + zero, 9), (short)0, (short)4), (short2)(0, 4));
    SAME(mad24((int2)(2 + zero, -3), (int2)4, (int2)1), (int2)(9, -11));
}

TEST(common_and_relational_functions) {
    const float4 v = (float4)(-2, 0, 0.5f, NAN) + zero;
    SAME(sign(v), (float4)(-1, 0, 1, 0));
    SAME(step(0.25f, v.xyz), (float3)(0, 0, 1));
    SAME(smoothstep(0.0f, 1.0f, v.xyz), (float3)(0, 0, 0.5f));
    SAME(mix(v.xy, v.yz, 0.5f), (float2)(-1, 0.25f));
    SAME(fmax(v, 0.25f), (float4)(0.25f, 0.25f, 0.5f, 0.25f));
    SAME(isnan(v), (int4)(0, 0, 0, -1));
    SAME(isnormal(convert_double4(v)), (long4)(-1, 0, -1, 0));
    SAME(select(v.xy, v.zx, (uint2)(1, 0x80000000)), (float2)(-2, -2));
    CHECK(isnan(v.w) == 1 && signbit(v.x) == 1 && select(1, 2, 4 + zero) == 2 && !any((int2)(1 + zero, 2)));
    CHECK(bitselect(1.0f + zero, -2.0f, -0.0f) == -1);
}

TEST(geometric_functions) {
    const float3 v = (float3)(3 + zero, 4, 12);
    CHECK(dot(v, v) == 169 && length(-v.x) == 3 && normalize(-v.x) == -1);
    NEAR(length(v), 13.0f);
    NEAR(length(v * 1e30f), 13e30f);
    NEAR(distance(v * 1e-30f, (float3)0), 13e-30f);
    NEAR(length(convert_double3(v) * 1e200) / 1e200, 13.0);
    NEAR(normalize(v * 1e30f).y, 4 / 13.0f);
    NEAR(fast_normalize(v).z + fast_length(v) + fast_distance(v, v), 12 / 13.0f + 13);
    SAME(normalize(v - v), (float3)0);
    SAME(cross((float4)(v, 9), (float4)(1, 0, 0, 9)), (float4)(0, 12, -4, 0));
}

TEST(functions_with_two_results) {
    const float2 v = (float2)(-1.25f + zero, 1000);
    float2 second;
    int2 whole;
    SAME(fract(v, &second), (float2)(0.75f, 0));
    SAME(second, (float2)(-2, 1000));
    SAME(modf(v, &second), (float2)(-0.25f, 0));
    SAME(frexp(v, &whole), (float2)(-0.625f, 0.9765625f));
    SAME(whole, (int2)(1, 10));
    SAME(ldexp(v, 2), (float2)(-5, 4000));
    SAME(remquo(v, (float2)(0.5f, 9), &whole), (float2)(-0.25f, 1));
    CHECK(whole.x == -2 && (whole.y & 7) == (111 & 7));
    NEAR(sincos(v, &second).x, -0.948985f);
    NEAR(second.x, 0.315322f);
    NEAR(lgamma_r((float2)(-0.5f + zero, 3), &whole).y, 0.693147f);
#ifndef __NV_CL_C_VERSION // NVIDIA's gives another sign
    SAME(whole, (int2)(-1, 1));
#endif
}

TEST(quick_functions) {
    const float x = 0.75f + zero;
    NEAR(native_sin(x) + half_sin(x) + native_cos(x) + half_cos(x), 2.826655f);
    NEAR(native_tan(x) + half_tan(x), 1.863193f);
    NEAR(native_exp(x) + half_exp(x) + native_exp2(x) + half_exp2(x), 7.597586f);
    NEAR(native_exp10(x) + half_exp10(x), 11.246827f);
    NEAR(native_log(x) + half_log(x) + native_log2(x) + half_log2(x), -1.405439f);
    NEAR(native_log10(x) + half_log10(x), -0.249877f);
    NEAR(native_sqrt(x) + half_sqrt(x) + native_rsqrt(x) + half_rsqrt(x), 4.041452f);
    NEAR(native_recip(x) + half_recip(x) + native_divide(3, x) + half_divide(3, x), 10.666667f);
    NEAR(native_powr(x, 2) + half_powr((float2)x, 2).y, 1.125f);
}
