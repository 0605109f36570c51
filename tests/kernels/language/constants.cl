#include "check.h"

// clang-format off
constant ulong large = 1e19;
constant float rounded_once = 0x20000020000001L;
constant float weights[] = {1, 1e-30, 1e-50, 1e-45, -1e300, -0.0f};
constant uchar wrapped[] = {-1, 300, 'a' + 2};

TEST(constants_out_of_range) {
    const float own[] = {1e-50, 1e300, 2};
    constant float of_kernel[] = {1e-60, 8};
    const float tiny = 1e-50;
    CHECK(weights[1 + zero] > 0 && weights[2 + zero] == 0 && as_uint(weights[3 + zero]) == 1);
    CHECK(weights[4 + zero] == -INFINITY && as_uint(weights[5 + zero]) == 0x80000000);
    CHECK(own[zero] == 0 && isinf(own[1 + zero]) && of_kernel[zero] == 0 && of_kernel[1 + zero] == 8 && tiny == 0);
    CHECK(large == 10000000000000000000UL && rounded_once == 0x1.000002p53f);
    CHECK(wrapped[zero] == 255 && wrapped[1 + zero] == 44 && wrapped[2 + zero] == 'c');
}

typedef struct Link { constant struct Link* next; int value; } Link;
extern constant int later[], one;
extern constant Link last;
int early(int at) { return later[at + 1]; }
constant int* constant ahead = &one;
constant Link head = {&last, 1};
constant int later[] = {3, 4, 5};
constant int one = 9;
constant Link last = {0, 2};

TEST(constants_announced_before_they_are_defined) {
    CHECK(early(zero) == 4 && *ahead == 9 && head.next[zero].value == 2);
}

constant int* constant inside = later + 2;
constant char* constant names[] = {"one", "two"};

TEST(constant_addresses) { CHECK(inside[zero - 1] == 4 && names[1 + zero][1] == 'w'); }

// NVIDIA's OpenCL takes only what C99 calls constant.
#ifndef __NV_CL_C_VERSION
constant float whole = 8.0f;
constant float part = 2.0f / whole;
constant float parts[] = {part, part * part, whole > 4 ? 1.0f / 0 : 1, -1.0f / 0, 0.0f / 0};
constant int count = (int)(whole * 1.5f) % 5;
constant float4 scaled = (float4)(1, 2, (float2)(whole, part));
constant int4 mask = (int4)(1, 2, 3, 4) * 2 - 3;
constant struct { float2 at; int ids[2]; } record = {(float2)(part), {count, count + 1}};
typedef struct { char tag; Link links[3]; } Chain;
constant size_t offset = (size_t)&((constant Chain*)0)->links[2].value;

TEST(constants_made_of_constants) {
    CHECK(part == 0.25f && parts[1 + zero] == 0.0625f && count == 2 && offset == 48);
    CHECK(parts[2 + zero] == INFINITY && parts[3 + zero] == -INFINITY && isnan(parts[4 + zero]));
    CHECK(record.at.y == 0.25f && record.ids[1 + zero] == 3);
    SAME(scaled, (float4)(1, 2, 8, 0.25f));
    SAME(mask, (int4)(-1, 1, 3, 5));
}
#endif
