// What programs take from clang, beyond the standard.
#include "check.h"

// clang-format off
enum Wide { small = 1, large = 1L << 40, next };
enum Signed { lowest = -(1L << 40) };
enum Full { highest = 0xffffffffffffffffUL };
enum __attribute__((packed)) Byte { first, last = 255 };
typedef enum { negative = -1, many = 200 } __attribute__((packed)) Short;
#ifndef __NV_CL_C_VERSION // Its clang is too old for some of this file.
#define HAS_RECENT_CLANG
enum Fixed : uchar { only = 7 };
#endif

TEST(enums) {
    CHECK(sizeof(enum Wide) == 8 && sizeof(small) == 4 && sizeof(large) == 8 && next + zero == 0x10000000001);
    CHECK(lowest + zero < 0 && (enum Signed)(zero - 1) < 0 && highest + zero > 0 && (enum Wide)(zero - 1) > 0);
    CHECK(sizeof(enum Byte) == 1 && sizeof(Short) == 2 && sizeof(last) == 4 && (enum Byte)(zero - 1) == 255);
#ifdef HAS_RECENT_CLANG
    CHECK(sizeof(enum Fixed) == 1 && sizeof(only) == 1);
#endif
}

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef uchar Bytes __attribute__((vector_size(32)));
typedef short Five __attribute__((ext_vector_type(5)));
typedef unsigned Tiny __attribute__((mode(QI)));
typedef int Huge __attribute__((__mode__(__DI__)));
struct Roomy { char c __attribute__((aligned)); };
_Static_assert(sizeof(Bytes) == 32 && sizeof(Five) == 16 && sizeof(Tiny) == 1 && sizeof(Huge) == 8, "sizes");

TEST(types) {
    Ints a = {1, 2, 0, 0}, b = {10, 20, 30, 40};
    a += b * 2 + zero;
    CHECK(a[0] == 21 && a[1] == 42 && a[3 - zero] == 80 && (a > b + 25)[2] == -1);
    CHECK(((Ints)(Floats){1.0f + zero, 2, 3, 4})[1] == 0x40000000);
    Bytes bytes = {};
    bytes[31 - zero] = 200, bytes += bytes;
    Five five = (Five)(1, 2, 3, 4, 5) * (short)(2 + zero);
    CHECK(bytes[31] == 144 && bytes[30] == 0 && five[4] == 10 && five.s3 == 8);
    CHECK((Tiny)(zero - 1) == 255 && __alignof__(struct Roomy) == 16);
    __auto_type sum = 1L + zero;
    _Alignas(32) char place[1];
    CHECK(sizeof sum == 8 && (size_t)place % 32 == 0);
#ifdef HAS_RECENT_CLANG
    CHECK(_Generic(sum, int: 1, long: 2, default: 3) == 2 && _Generic(a[0] + 1.0f, int: 1, default: 3) == 3);
#endif
    __attribute__((opencl_global)) int* const same = report;
    CHECK(same == report);
}

int kind_of(long value) {
    switch (value++) {
    case -5 ... -1: return 1;
    case 0: return 2;
    case 'a' ... 'z':
    case 1L << 33 ... 1L << 50: return value % 2 == 0 ? 3 : 4;
    default: return 5;
    }
}

TEST(ranges) {
    CHECK(kind_of(zero - 6) == 5 && kind_of(zero - 5) == 1 && kind_of(zero - 1) == 1 && kind_of(zero) == 2);
    CHECK(kind_of(zero + 'a') == 3 && kind_of(zero + 'z') == 4 && kind_of(zero + '{') == 5 && kind_of(1L << 50) == 4);
    const int filled[] = {[1 ... 3] = 7 + zero, 8, [6 ... 6] = 9};
    const struct { int x, y; } points[3] = {[0 ... 2].y = 4};
    CHECK(sizeof filled == 28 && filled[0] == 0 && filled[3] == 7 && filled[4] == 8 && filled[6] == 9);
    CHECK(points[2 - zero].y == 4 && points[1].x == 0);
    int calls = 0;
    CHECK((++calls ?: 5) == 1 && (zero ?: 5) == 5 && calls == 1);
}

#define TRY(value) ({ const int tried = (value); if (tried < 0) return tried; tried; })
int sum_or_error(int a, int b) {
    const int start = 100, one = TRY(a), more = one + start;
    return b > 50 && TRY(60 - b) ? 0 : more + (b == 7 ? 0 : TRY(b));
}

TEST(jumps_out_of_expressions) {
    CHECK(sum_or_error(zero + 1, 2) == 103 && sum_or_error(zero - 3, 2) == -3 && sum_or_error(zero, -4) == -4);
    CHECK(sum_or_error(zero, 55) == 0 && sum_or_error(zero, 70) == -10 && sum_or_error(zero, 7) == 100);
    int sum = 0;
    for (int i = zero; i < 10; ++i)
        sum += ({ if (i == 2) continue; if (i == 5) break; i; });
    sum += ({ if (sum == 8) goto done; 1000; });
    sum = -1;
done:
    CHECK(sum == 8 && ({ ({ ++sum; sum; }); }) == 9);
}

void count_down(int** counter) { **counter = **counter * 10 + 1; }
typedef union __attribute__((transparent_union)) { int plain; uint positive; } Number;
int doubled(Number number) { return number.plain * 2; }

TEST(attributes) {
#ifdef IS_TRANSLATED // Drivers take the function's name for its address.
    int count = zero;
    for (int turn = 0; turn < 5; ++turn) {
        int* guard __attribute__((cleanup(count_down))) = &count;
        if (turn == 2) break;
    }
    CHECK(count == 111);
#endif
    CHECK(doubled(zero + 4) == 8 && doubled(5U) == 10);
}

struct Ring { constant struct Ring* next; int value; };
#ifdef HAS_RECENT_CLANG
constant struct Ring ring[2] = {{&ring[1], 1}, {&ring[0], 2}};
extern constant struct Ring far;
constant struct Ring near = {&far, 3}, far = {&near, 4};
constant float whole = 8.0f, part = 2.0f / whole;
#else
constant float part = 0.25f;
#endif
constant int* constant primes = (constant int[]){2, 3, 5};
constant int wide[] = L"a\u00e9" "z";

TEST(constants) {
    extern constant int defined_later;
#ifdef HAS_RECENT_CLANG
    CHECK(ring[zero].next->value == 2 && ring[1].next->next->value == 2 && near.next->next->next->value == 4);
#endif
    CHECK(part == 0.25f && primes[2 - zero] == 5 && defined_later == 6);
    CHECK(sizeof wide == 16 && wide[1 + zero] == 0xe9 && wide[2] == 'z' && L'\x100' == 256 && 'ab' == 0x6162);
    CHECK(sizeof "\u00e9" == 3 && __func__[zero] == 'c' && sizeof __func__ == 10);
}
constant int defined_later = 6;

TEST(void_pointers) {
    global void* place = report;
    place += 8 + zero, ++place, place--, place -= 4;
    CHECK(place == report + 1 && place++ == report + 1 && place - (global void*)report == 5);
}

TEST(built_ins) {
    const uint bits = 0x00f00010 + zero;
    CHECK(__builtin_clz(bits) == 8 && __builtin_ctz(bits) == 4 && __builtin_clzl(bits) == 40 && __builtin_ctzl(1UL << 40 | zero) == 40);
    CHECK(__builtin_popcount(bits) == 5 && __builtin_parity(bits) == 1 && __builtin_ffs(bits) == 5 && __builtin_ffs(zero) == 0);
#ifdef HAS_RECENT_CLANG
    CHECK(__builtin_bswap32(bits) == 0x1000f000 && __builtin_bswap16(bits) == 0x1000 && __builtin_bswap64(bits) == 0x1000f00000000000);
#endif
    CHECK(__builtin_bitreverse32(bits) == 0x08000f00 && __builtin_bitreverse8(bits) == 8 && __builtin_abs(zero - 4) == 4);
#ifdef HAS_RECENT_CLANG
    CHECK(__builtin_rotateleft32(bits, 12) == 0x0001000f && __builtin_rotateright16(bits, 5) == 0x8000);
#endif
    CHECK(__builtin_sqrtf(16 + zero) == 4 && sizeof(__builtin_fabsf(1)) == 4 && __builtin_fmaf(2, 3, zero + 1) == 7);
    CHECK(__builtin_isnan(__builtin_nanf("")) && __builtin_inff() == INFINITY && __builtin_floorf(zero - 0.5f) == -1);
    CHECK(__builtin_expect(bits, 0) == bits && __builtin_constant_p(1 + 2) && __builtin_choose_expr(0, 1, 2) == 2);
    CHECK(__builtin_offsetof(struct Ring, value) == 8 && __builtin_types_compatible_p(uint, unsigned));
    SAME_SCALAR(__builtin_astype(1.0f + zero, uint), 0x3f800000U);
    const int4 lanes = (int4)(1, 2, 3, 4) + zero;
    SAME(__builtin_shufflevector(lanes, -lanes, 7, 0, 5), (int3)(-4, 1, -2));
    SAME(__builtin_convertvector(lanes, float4), (float4)(1, 2, 3, 4));

    int narrow;
    ulong positive;
    CHECK(!__builtin_add_overflow(INT_MAX, zero, &narrow) && __builtin_add_overflow(INT_MAX, zero + 1, &narrow) && narrow == INT_MIN);
    CHECK(__builtin_sub_overflow(zero, 1, &positive) && positive == ULONG_MAX && !__builtin_sub_overflow(zero, 1U << 31, &narrow));
    CHECK(__builtin_mul_overflow(1UL << 32, (1UL << 32) + zero, &positive) && !__builtin_mul_overflow(-65536, 32768 + zero, &narrow));
    CHECK(!__builtin_mul_overflow(-3, zero, &positive) && __builtin_add_overflow(ULONG_MAX, 1U + zero, &positive));

    char text[6] = "abcde";
    __builtin_memmove(text + 1, text, 3 + zero);
    __builtin_memset(text + 4, 'x', 1);
    __builtin_memcpy(&narrow, text + 1, 4);
    CHECK(narrow == 0x78636261);
#if !__has_builtin(__builtin_clz) || !__has_builtin(__builtin_expect) || __has_builtin(__builtin_no_such_thing)
    CHECK(0);
#endif
}

struct Nothing {};
typedef struct { int a; struct Nothing nothing; long b; } Around;
typedef struct __attribute__((packed)) { char a; struct Nothing nothing; long b; } PackedAround;

TEST(fields_that_take_no_room) {
    const Around plain = {zero + 1, {}, 2};
    const PackedAround packed = {zero + 3, {}, 4};
    CHECK(plain.a == 1 && plain.b == 2 && packed.a == 3 && packed.b == 4 && sizeof packed == 9);
}
