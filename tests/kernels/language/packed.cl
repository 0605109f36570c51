#include "check.h"

// clang-format off
typedef struct { int a; long b; } Inner;
typedef struct __attribute__((packed)) {
    char tag; int list[3]; Inner inner; int4 v; float real; Inner pair[2]; union { short half_word; double wide; } either;
} Packed;
#pragma pack(push, 2)
typedef struct { short tag; Inner inner; float4 v; } ByTwo;
#pragma pack(pop)
typedef struct { char tag; float2 v __attribute__((packed)); } OneField;
typedef float4 Loose __attribute__((aligned(4)));

int first(Inner inner) { return inner.a; }
Packed made(int zero) {
    Packed whole = {1, {2, 3, 4}, {5, 6 + zero}, (int4)(7, 8, 9, 10)};
    return whole;
}

// Room for the tests, at an odd address, in which byte n holds n.
global uchar* counted_bytes(global int* report, int zero) {
    global uchar* bytes = (global uchar*)(report + 64) + 2 * zero;
    for (int at = 0; at < 256; ++at) bytes[at] = at;
    barrier(CLK_GLOBAL_MEM_FENCE);
    return bytes;
}

TEST(reading_packed_fields) {
    global uchar* bytes = counted_bytes(report, zero);
    global Packed* p = (global Packed*)bytes;
    Inner copy = p->inner;
    int4 v = p->v;
    CHECK(copy.a == 0x100f0e0d && copy.b == 0x1c1b1a1918171615 && first(p->inner) == 0x100f0e0d);
    CHECK(v.x == 0x201f1e1d && p->v.w == 0x2c2b2a29 && p->v[1 + zero] == 0x24232221);
    SAME(p->v.wx, (int2)(0x2c2b2a29, 0x201f1e1d));
    SAME(max(p->v, 0) + p->v - v, v);
    CHECK(p->list[1 + zero] == 0x08070605 && *p->list == 0x04030201 && (&p->inner)->a == 0x100f0e0d);
    CHECK(first(p->pair[1 + zero]) == 0x44434241 && p->pair[zero].b == 0x403f3e3d3c3b3a39);
    CHECK(first(zero ? copy : p->pair[0]) == 0x34333231 && p->either.half_word == 0x5251);
    CHECK(first(((global ByTwo*)(bytes + 4))->inner) == 0x09080706);
    SAME(as_int2(((global OneField*)bytes)->v), (int2)(0x04030201, 0x08070605));
    SAME(as_int4(*(global Loose*)(bytes + 4)).lo, (int2)(0x07060504, 0x0b0a0908));
}

TEST(writing_packed_fields) {
    global uchar* bytes = counted_bytes(report, zero);
    global Packed* p = (global Packed*)bytes;
    const Inner inner = {7 + zero, 8};
    p->inner = inner;
    p->pair[1 + zero] = p->inner;
    p->v = (int4)(1, 2, 3, 4);
    p->v.zx += (int2)(10, 20);
    p->v.y *= 3;
    ++p->v;
    p->list[2] = 5;
    p->real = 1.5f;
    p->real += p->list[2 + zero]++;
    p->inner.b <<= 2;
    --p->inner.a;
    barrier(CLK_GLOBAL_MEM_FENCE);
    CHECK(bytes[0] == 0 && bytes[9] == 6 && bytes[13] == 6 && bytes[21] == 32 && bytes[65] == 7 && bytes[81] == 81);
    CHECK(p->real == 6.5f && p->pair[1].b == 8);
    SAME(p->v, (int4)(22, 7, 14, 5));
    ((global Loose*)(bytes + 132))->yz = (float2)(1, 2);
    CHECK(bytes[135] == 135 && bytes[139] == 0x3f && bytes[143] == 0x40 && bytes[144] == 144);
}

TEST(volatile_packed_fields) {
    global uchar* bytes = counted_bytes(report, zero);
    volatile global Packed* p = (volatile global Packed*)bytes;
    int4 v = p->v;
    Inner inner = p->inner;
    CHECK(v.x == 0x201f1e1d && inner.a == 0x100f0e0d && p->inner.a == 0x100f0e0d && p->list[zero] == 0x04030201);
    p->v = (int4)(1, 2, 3, 4);
    p->v.wy = (int2)(9, 8);
    p->pair[zero] = inner;
    p->list[1] -= 5;
    v = p->v;
    SAME(v, (int4)(1, 8, 3, 9));
    CHECK(p->pair[0].b == inner.b && p->list[1] == 0x08070600);
}

TEST(packed_structs_of_a_work_item) {
    local Packed in_group[2];
    const Inner inner = {report[1023] + 3, 4};
    Packed own[3] = {made(zero), {.inner = inner, .v = (int4)(inner.a)}, made(1)};
    in_group[1 + zero] = own[1 + zero];
    barrier(CLK_LOCAL_MEM_FENCE);
    own[2 + zero].pair[zero] = own[zero].inner;
    CHECK(first(own[1 + zero].inner) == 3 && own[2 + zero].pair[zero].b == 6 && first(made(zero).inner) == 5);
    SAME(in_group[1 + zero].v, (int4)(3));
    SAME(made(zero).v.zw, (int2)(9, 10));
    const Packed pair[2] = {{.v = (int4)(zero, 1, 2, 3)}, {.pair = {{zero, 4}, {5, zero}}, .list = {zero, 6}}};
    CHECK(pair[zero].v.w == 3 && pair[zero].real == 0 && pair[1 + zero].pair[1].a == 5 && pair[1 + zero].list[1] == 6);
}

typedef struct { char a; int b __attribute__((aligned(16))); short c; float4 d; } Spaced;

TEST(fields_that_are_aligned_beyond_their_size) {
    Spaced own[2] = {{1, 2, 3, (float4)(zero)}, {.c = zero + 4}};
    global Spaced* far = (global Spaced*)(report + 128);
    far[zero] = own[zero];
    CHECK(sizeof(Spaced) == 48 && report[132] == 2 && (short)report[133] == 3);
    CHECK(own[1 + zero].c == 4 && own[1 + zero].b == 0);
}
