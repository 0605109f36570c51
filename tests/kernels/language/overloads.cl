#include "check.h"

// clang-format off
#define OVERLOAD int __attribute__((overloadable))
OVERLOAD which(global int* p) { return 1; }
OVERLOAD which(const global int* p) { return 2; }
OVERLOAD which(const volatile global int* p) { return 3; }
OVERLOAD which(local int* p) { return 4; }
OVERLOAD backwards(const global int* p) { return 2; }
OVERLOAD backwards(global int* p) { return 1; }
OVERLOAD shaky(global int* p) { return 1; }
OVERLOAD shaky(volatile global int* p) { return 2; }
OVERLOAD any_target(const global void* p) { return 1; }
OVERLOAD any_target(global void* p) { return 2; }
OVERLOAD any_target(const global float* p) { return 3; }

TEST(overloads_on_qualifiers) {
    local int own[1];
    CHECK(which(report) == 1 && which((const global int*)report) == 2 && which(own) == 4);
    CHECK(which((volatile global int*)report) == 3);
    CHECK(backwards(report) == 1 && backwards((const global int*)report) == 2);
    CHECK(shaky(report) == 1 && shaky((volatile global int*)report) == 2);
    CHECK(any_target(report) == 2 && any_target((const global int*)report) == 1 && any_target((global float*)report) == 3);
}

OVERLOAD kind(int x) { return 1; }
OVERLOAD kind(double x) { return 2; }
OVERLOAD kind(float4 x) { return 3; }

TEST(overloads_on_numbers) {
    CHECK(kind((char)zero) == 1 && kind(1.0f) == 2 && kind((float4)(1)) == 3 && kind(zero == 0) == 1);
    SAME(max((int2)(1, 9), 3 + zero), (int2)(3, 9));
    SAME(clamp((float2)(-1, 0.5f), 0, 1 + zero), (float2)(0, 0.5f));
    SAME(step(1, (float2)(0.5f + zero, 2)), (float2)(0, 1));
    SAME(ldexp((float2)(1, 3), 2 + zero), (float2)(4, 12));
}

TEST(a_bool_in_a_vector_literal_is_one) {
    const bool yes = zero == 0;
    SAME((int4)(yes), (int4)(1));
    SAME((uchar2)(true), (uchar2)(1));
    SAME((int2)(yes, yes), (int2)(1));
    SAME((float2)(yes), (float2)(1));
    SAME((int2)(5) + yes, (int2)(6));
    SAME(max((int2)(-7), yes), (int2)(1));
    SAME(zero ? (int2)(5) : yes, (int2)(1));
    SAME((int2)(-1, zero) ? yes : (int2)(5), (int2)(1, 5));
}

TEST(a_bool_cast_to_a_vector_is_minus_one) {
    const bool yes = zero == 0;
    const int2 assigned = yes;
    SAME((int4)yes, (int4)(-1));
    SAME(assigned, (int2)(-1));
    SAME((float2)yes, (float2)(-1));
}
