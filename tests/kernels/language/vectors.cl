#include "check.h"

// clang-format off
TEST(vector_layout) {
    struct { char a; short3 b; char c; double16 d; } mixed;
    CHECK(sizeof(char3) == 4 && sizeof(float3) == 16 && sizeof(long16) == 128 && sizeof(half) == 2);
    CHECK(sizeof mixed == 256 && (char*)&mixed.b - &mixed.a == 8 && (char*)&mixed.d - &mixed.a == 128);
    CHECK(vec_step(int3) == 4 && vec_step(mixed.d) == 16 && vec_step(int) == 1);
}

TEST(literals_and_swizzles) {
    int4 v = (int4)(1 + zero, (int2)(2, 3), 4.9f);
    int8 wide = (int8)(v.wzyx, 5, v.xyz);
    SAME(v, (int4){1, 2, 3, 4});
    SAME(wide.lo, (int4)(4, 3, 2, 1));
    SAME(wide.odd.hi, (int2)(1, 3));
    SAME(wide.s70, (int2)(3, 4));
    SAME(v.xxxxyyyy.even, (int4)(1, 1, 2, 2));
    SAME((int4)(7), (int4)(7, 7, 7, 7));
    SAME((float2)zero, (float2)(0, 0));
    CHECK((int4)(1, 2, 3, 4).z == 3 && (v + v).w == 8 && v[1 + zero] == 2);
    v.xy = v.yx;
    v.hi += (int2)(10, 20);
    v.wx.y *= 3;
    SAME(v, (int4)(6, 1, 13, 24));
    SAME(v.zw++, (int2)(13, 24));
    wide.even.lo = v.yz = 0;
    SAME(wide, (int8)(0, 3, 0, 1, 5, 1, 2, 3));
    int4 several[2] = {v, v};
    int at = 0;
    several[at++].xw -= 1;
    CHECK(at == 1 && several[0].x == 5 && several[0].w == 24);
    uchar16 bytes = (uchar16)((uchar8)1, (uchar4)2, 3, 4, 5, 6);
    CHECK(bytes.sF == 6 && bytes.sa == 2 && bytes.hi.hi.lo.y == 4);
}

TEST(vector_operators) {
    char2 small = (char2)(100 + zero, -128);
    uchar2 bytes = (uchar2)(200 + zero, 1);
    float2 real = (float2)(1.5f + zero, NAN);
    SAME(bytes + bytes, (uchar2)(144, 2));
    SAME(bytes << 9, (uchar2)(144, 2));
    SAME(small >> (char2)(10, 7), (char2)(25, -1));
    SAME((long2)(1) << (long2)(65 + zero, 63), (long2)(2, LONG_MIN));
    SAME(~bytes, (uchar2)(55, 254));
    SAME(small % (char)7, (char2)(2, -2));
    SAME(small > (char)0, (char2)(-1, 0));
    SAME(bytes == (uchar)1, (char2)(0, -1));
    SAME(real != real, (int2)(0, -1));
    SAME((double2)(1, 2) < 2, (long2)(-1, 0));
    SAME(!(int2)(zero, 5), (int2)(-1, 0));
    SAME((int2)(zero, 5) && 3, (int2)(0, -1));
    SAME((int2)(-1 + zero, 1) ? (float2)(1, 2) : 7.0f, (float2)(1, 7));
    SAME((int2)(-1 + zero, 1) ? 3 : 4, (int2)(3, 4));
    SAME(zero ? bytes : (uchar)9, (uchar2)(9, 9));
    SAME(2 / -(float2)(4, 8), (float2)(-0.5f, -0.25f));
    SAME(--bytes, (uchar2)(199, 0));
}

TEST(conversions) {
    float4 real = (float4)(2.5f + zero, -2.5f, 3.5f, -0.25f);
    SAME(convert_int4(real), (int4)(2, -2, 3, 0));
    SAME(convert_int4_rte(real), (int4)(2, -2, 4, 0));
    SAME(convert_long4_rtp(real), (long4)(3, -2, 4, 0));
    SAME(convert_char4_sat_rtn(real * 45), (char4)(112, -113, 127, -12));
    SAME(convert_uchar4_sat((float4)(NAN, 300, -5, 254.9f) + zero), (uchar4)(0, 255, 0, 254));
    SAME(convert_int3_sat((float3)(NAN, 3e9f, -INFINITY) + zero), (int3)(0, INT_MAX, INT_MIN));
    SAME(convert_ulong2_sat((double2)(-1, 2e19) + zero), (ulong2)(0, ULONG_MAX));
    SAME(convert_short2_sat((ulong2)(ULONG_MAX, 5 + zero)), (short2)(32767, 5));
    SAME(convert_uint2_sat((long2)(-1 + zero, 1L << 40)), (uint2)(0, UINT_MAX));
    CHECK(convert_float_rtp(16777217 + zero) == 16777218.0f && convert_float_rtz(-16777219 + zero) == -16777218.0f);
    CHECK(convert_double_rtn(ULONG_MAX - zero) == 0x1.fffffffffffffp63 && convert_float_rtn(0.1 + zero) < 0.1);
    SAME(as_uchar4(0x01020304 + zero), (uchar4)(4, 3, 2, 1));
    SAME(as_int3((float4)(1 + zero)), (int3)(0x3f800000));
    CHECK(as_float(0x40000000 + zero) == 2 && as_long((int2)(1, 1 + zero)) == 0x100000001);
}

TEST(loads_and_stores) {
    global float* reals = (global float*)(report + 64);
    global half* halves = (global half*)(report + 96);
    global ushort* bits = (global ushort*)halves;
    vstore3((float3)(1, 2, 3), 1, reals + 1);
    vstore2((float2)(4, 5), 0, reals + 7);
    SAME(vload4(1, reals + zero), (float4)(1, 2, 3, 4));
    vstore_half(1.0f + zero, 0, halves);
    vstore_half_rtp(1.0001f + zero, 1, halves);
    vstore_half2_rtz((float2)(1e9f, -1.0009f), 1, halves);
    vstorea_half3((float3)(2, 3, 4), 1, halves);
    CHECK(bits[0] == 0x3c00 && bits[1] == 0x3c01 && bits[2] == 0x7bff && bits[3] == 0xbc00);
    SAME(vload_half3(1, halves + zero), (float3)(-1, 2, 3));
    SAME(vloada_half3(1, halves + zero), (float3)(2, 3, 4));
    SAME(shuffle((int4)(1, 2, 3, 4), (uint2)(7 + zero, 0)), (int2)(4, 1));
    SAME(shuffle2((char2)(1, 2), (char2)(3, 4), (uchar4)(2 + zero, 1, 7, 4)), (char4)(3, 2, 4, 1));
}
