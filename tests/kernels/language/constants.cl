#include "check.h"

// clang-format off
constant float whole = 8.0f;
constant float part = 2.0f / whole;
constant float parts[] = {part, part * part, whole > 4 ? -0.0f : 1};
constant int count = (int)(whole * 1.5f) % 5;
constant ulong large = 1e19;
constant float rounded_once = 0x20000020000001L;
constant float4 scaled = (float4)(1, 2, (float2)(whole, part));
constant float weights[] = {1, 1e-30, 1e-50, 1e-45, -1e300, 1.0f / 0, -INFINITY, NAN};
constant uchar wrapped[] = {-1, 300, 'a' + count};

TEST(constants_made_of_constants) {
    CHECK(part == 0.25f && parts[1 + zero] == 0.0625f && as_uint(parts[2 + zero]) == 0x80000000);
    CHECK(count == 2 && large == 10000000000000000000UL && rounded_once == 0x1.000002p53f);
    SAME(scaled, (float4)(1, 2, 8, 0.25f));
    CHECK(wrapped[zero] == 255 && wrapped[1 + zero] == 44 && wrapped[2 + zero] == 'c');
}

TEST(constants_out_of_range) {
    const float own[] = {1e-50, 1e300, 2};
    constant float of_kernel[] = {1e-60, whole};
    const float tiny = 1e-50;
    CHECK(weights[1 + zero] > 0 && weights[2 + zero] == 0 && as_uint(weights[3 + zero]) == 1);
    CHECK(weights[4 + zero] == -INFINITY && weights[5 + zero] == INFINITY && weights[6 + zero] < 0 && isnan(weights[7 + zero]));
    CHECK(own[zero] == 0 && isinf(own[1 + zero]) && of_kernel[zero] == 0 && of_kernel[1 + zero] == 8 && tiny == 0);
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
constant int* constant inside = later + 2;
constant char* constant names[] = {"one", "two"};

TEST(constants_announced_before_they_are_defined) {
    CHECK(early(zero) == 4 && *ahead == 9 && head.next[zero].value == 2 && inside[zero - 1] == 4);
    CHECK(names[1 + zero][1] == 'w');
}

constant int4 mask = (int4)(1, 2, 3, 4) * 2 - 3;
constant float bits = as_float(0x40400000);
constant struct { float2 at; int ids[2]; } record = {(float2)(part), {count, count + 1}};

TEST(constant_vectors_and_structs) {
    SAME(mask, (int4)(-1, 1, 3, 5));
    CHECK(bits == 3 && record.at.y == 0.25f && record.ids[1 + zero] == 3);
}
