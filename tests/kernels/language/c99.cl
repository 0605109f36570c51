#include "check.h"

// clang-format off
typedef struct { int a; float b[2]; struct { char c, d; } inner; } Item;
union Word { uint whole; uchar bytes[4]; float real; };
struct Node { int value; struct { int x; union { int y; float z; }; }; };
typedef struct __attribute__((packed)) { char tag; int number; float4 vector; } Packed;
typedef struct { int count; float values[]; } Flexible;
enum Colour { red, green = 5, blue };

constant int primes[] = {2, 3, 5, [5] = 13, 17};
#ifdef __NV_CL_C_VERSION // NVIDIA's OpenCL computes no constant vectors
constant float4 corners[2] = {(float4)(1, 2, 3, 4), (float4)(1e39f)};
#else
constant float4 corners[2] = {(float4)(1, 2, 3, 4), (float4)(INFINITY) + 1.0f};
#endif
constant Item items[] = {1, 2, 3, 4, 5, {.inner.d = 9, .a = 7}};
constant int* constant middle = &primes[2];
constant char greeting[] = "a\tb\x41\101";
constant union Word one = {.real = 1.0f};

int class(int new, int this) { return new * 10 + this; }
int no_value(int x) { if (x) return 1; }
int sum(const int* values, int count) { int total = 0; while (count--) total += values[count]; return total; }
Item changed(Item item) { item.a += 100; return item; }
int later(void);
int __attribute__((overloadable)) twice(int x) { return 2 * x; }
int __attribute__((overloadable)) twice(float x) { return 3; }
__attribute__((noinline)) size_t size_of_range(void) { return get_global_size(0); }

TEST(names_of_cpp_and_cuda) {
    int template = 1, namespace = 2, threadIdx = 3, blockDim = 4, dim3 = 5, operator = 6, operator_ = 7;
    int cl = 8, user = 9, kiln_range = 10, __syncthreads = 11, assert = 12;
    struct delete { int try; } delete = {13};
    CHECK(template + namespace + threadIdx + blockDim + dim3 + operator + operator_ == 28);
    CHECK(cl + user + kiln_range + __syncthreads + assert + delete.try + get_global_id(0) == 63);
    CHECK(class(4, 2) == 42);
    float length = 2, step = fmax(length, 3), min = step;
    CHECK(min == 3);
}

TEST(types_of_expressions) {
    char small = 100 + zero;
    CHECK(sizeof('a') == 4 && sizeof(small < 1) == 4 && sizeof(zero ? small : small) == 4);
    CHECK(sizeof(2147483648) == 8 && sizeof(0x80000000) == 4 && sizeof(1.0f) == 4 && sizeof(1L) == 8);
    CHECK(small + small == 200 && (char)(small + small) == -56 && '\377' == -1 && 010 == 8);
    CHECK((-1 < 1u + zero) == 0 && -1L < 1u + zero && - -small == 100 && +(+small) == 100);
    CHECK(max(small < 101, zero) == 1 && clz(zero ? small : small) == 25);
    CHECK((1 << (33 + zero)) == 2 && (1L << (65 + zero)) == 2 && (small << 8) == 25600 && (8 >> 34) == 2);
    small <<= 33 + zero;
    CHECK(small == -56 && 0x1.8p1f == 3 && 1e-45f > 0 == 1e-45f * (1 + zero) > 0);
    bool flag = 0.5f;
    flag++;
    CHECK(flag == 1 && --flag == 0 && (1, 2) == 2);
    enum Colour colour = blue;
    colour++;
    CHECK(colour == 7 && twice(4) == 8 && twice(4.0f) == 3);
    CHECK(INT_MIN == -2147483647 - 1 && sizeof(INT_MIN) == 4 && LONG_MIN < 0 && isnan(NAN));
}

TEST(initializers) {
    CHECK(sizeof primes == 28 && primes[3 + zero] == 0 && primes[6 + zero] == 17 && middle[zero] == 5);
    CHECK(corners[zero].w == 4 && isinf(corners[1 + zero].x) && one.whole == 0x3f800000);
    CHECK(sizeof items == 2 * sizeof(Item) && items[zero].b[1] == 3 && items[zero].inner.d == 5);
    CHECK(items[1 + zero].a == 7 && items[1 + zero].inner.d == 9 && items[1 + zero].b[0] == 0);
    CHECK(sizeof greeting == 6 && greeting[1 + zero] == 9 && greeting[3] == 'A' && greeting[4] == 'A');
    uchar narrowed[] = {300 + zero, 2.9f, zero == 0};
    float widened[2][2] = {zero + 1, 2.0, {3}};
    const float table[] = {-1, 2.5};
    CHECK(narrowed[0] == 44 && narrowed[1] == 2 && narrowed[2] == 1 && table[zero] == -1);
    CHECK(widened[0][0] == 1 && widened[1][0] == 3 && widened[1][1] == 0);
    struct Node node = {.z = 1.0f, .value = 2};
    CHECK(node.y == 0x3f800000 && node.x == 0 && node.value == 2);
#ifdef KILN_CUDA_ARCH // clang 15 gives this array no address space
    int* numbers = (int[]){1, 2, 3 + zero};
    numbers[0] = 4;
    CHECK(sum(numbers, 3) == 9);
#endif
    CHECK(changed((Item){.a = 1}).a == 101 && (Item){2}.a == 2);
    const int count = 3;
    int sized[count * 2], uninitialised_is_fine[sizeof(Item) / 4];
    const int never_set;
    CHECK(sizeof sized == 24 && sizeof uninitialised_is_fine == 16);
}

TEST(statements) {
    int total = 0;
    for (int i = 0, *unused = 0; i < 3; ++i) { int i = 10; total += i; }
    for (int i = 0; i < 2; ++i) { int i = 1; total += i; }
    CHECK(total == 32);
    if (zero == 0) goto skipped;
    int passed_over = 5, array[2] = {1, 2};
    total = passed_over + array[zero];
skipped:
    passed_over = 1;
    CHECK(total + passed_over == 33);
    switch (zero + 1) {
    case 0: total = 0;
        int in_switch = 3;
    case 1: total = 1;
        float2 after_case = {1, 2};
        total += after_case.y;
    case green: total += 10; break;
    default: total = -1;
    }
    CHECK(total == 13);
    do { if (++total % 2) continue; else if (total > 17) break; else total += 2; } while (true);
    CHECK(total == 18);
#pragma unroll 2
    for (int i = 0; i < 5 + zero; ++i) total += ({ int square = i * i; square + 1; });
    no_value(zero);
    CHECK(total == 53 && later() == 8 && size_of_range() == 1);
}

int later(void) { return 8; }

#pragma pack(push, r1, 4)
typedef struct { char c; long l; } Four;
#pragma pack(push, 1)
#pragma pack(pop, r1)
typedef struct { char c; long l; } Natural;

TEST(pragmas_and_indices) {
    CHECK(sizeof(Four) == 12 && sizeof(Natural) == 16);
    int grid[2][3] = {[0][2] = 1, [1][1] = 2, [0][0] = 3};
    CHECK(grid[({ int row = zero; row; })][2] == 1 && grid[0][zero] == 3 && grid[1][1 + zero] == 2);
    CHECK(sizeof(grid)[0] == 12 && sizeof(grid[0]) == 12);
    const bool yes = !zero;
    SAME((int2)(3, 4) * yes + yes, (int2)(4, 5));
}

TEST(pointers_and_layout) {
    int numbers[2][3] = {{1, 2, 3}, {4, 5, 6}};
    void* anything = numbers;
    int* first = anything;
    int (*row)[3] = numbers + 1;
    CHECK(first[4] == 5 && 2[*row] == 6 && *row - first == 3 && *(int*)(anything + 4) == 2);
    CHECK((zero ? 0 : first) == anything && first != NULL && !!first && (uint)(size_t)first % 4 == 0);
    union Word word = {0x01020304 + zero};
    CHECK(word.bytes[0] == 4);
    global Packed* packed = (global Packed*)(report + 64);
    packed[1] = (Packed){1, 2, (float4)(3, 4, 5, 6)};
    packed[1].vector += 1.0f;
    packed[1].vector.zx = packed[1].vector.xy;
    CHECK(sizeof(Packed) == 21 && packed[1 + zero].number == 2 && ((global char*)packed)[22] == 2);
    SAME(packed[1 + zero].vector, (float4)(5, 5, 4, 7));
    global Flexible* flexible = (global Flexible*)(report + 80);
    flexible->values[1] = 1.0f;
    CHECK(sizeof(Flexible) == 4 && report[82] == 0x3f800000);
    volatile Item shaky = {1};
    volatile float4 wobbly = 2;
    shaky = changed(shaky);
    wobbly *= wobbly;
    wobbly.xy += 1;
    CHECK(shaky.a == 101);
    SAME(wobbly, (float4)(5, 5, 4, 4));
}

typedef struct { float parts[2]; uchar tag; ulong number; } Gappy;
uint change_places(Gappy* a, Gappy* b, uint n) {
    for (uint left = n % 4; left > 0; --left) {
        const Gappy value = *a;
        *a = *b, *b = value;
        const uint part = a->parts[n % 2];
        if (part == 3) return n;
        Gappy* const pointer = a;
        n = part + 1, a = b, b = pointer;
    }
    return a->tag;
}

TEST(structs_that_change_places) {
    Gappy first = {.number = 5 + zero}, second = {0};
    uint n = 1 + zero;
    for (int turn = 0; turn < 3; ++turn) n += change_places(&first, &second, n) + 1;
    CHECK(n == 4 && first.number == 5 && second.number == 0);
}
