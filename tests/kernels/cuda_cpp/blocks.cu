#include "check.cuh"

// clang-format off
extern __shared__ int everywhere[];
extern __shared__ int everywhere[];

#define DYNAMIC(T, name) extern __shared__ __align__(16) T name[]

template <class T> __device__ T* dynamic() {
    DYNAMIC(unsigned char, bytes);
    return reinterpret_cast<T*>(bytes);
}

template <int Count> __device__ int reversed(int own) {
    __shared__ int values[Count];
    values[rank()] = own;
    __syncthreads();
    return values[Count - 1 - rank()];
}

TEST(shared_memory) {
    extern __shared__ float4 wide[], same[];
    static __shared__ int total;
    if (rank() == 0) total = 0;
    everywhere[rank()] = __float_as_int(float(rank()));
    __syncthreads();
    atomicAdd(&total, rank());
    CHECK(dynamic<float>()[79 - rank()] == 79 - rank() && wide[2].y == 9 && same[1].x == 4);
    CHECK(reversed<80>(rank()) == 79 - rank());
    CHECK(total == 3160);
    CHECK(blockDim.x == 16 && blockDim.y == 5 && blockDim.z == 1 && gridDim.x == 1 && blockIdx.x == 0);
}

TEST(votes_of_a_block) {
    CHECK(__syncthreads_count(rank() % 10 == 0) == 8);
    CHECK(__syncthreads_and(rank() < 80) && !__syncthreads_and(rank() != 79));
    CHECK(__syncthreads_or(rank() == 79) && !__syncthreads_or(zero));
}

TEST(threads_that_have_returned) {
    __shared__ int values[80];
    values[rank()] = rank();
    if (rank() % 3 == 0) return;
    __syncthreads();
    CHECK(values[79 - rank()] == 79 - rank());
}

__device__ void through(int* __restrict__ values, int* report) {
    values[rank()] = 1;
    __syncthreads();
    values[(rank() + 1) % 80] += rank();
    __syncthreads();
    CHECK(values[rank()] == 1 + (rank() + 79) % 80);
}
TEST(restrict_across_a_barrier) { through(report + 64, report); }

TEST(atomics) {
    __shared__ int numbers[6];
    __shared__ unsigned counts[2];
    __shared__ unsigned long long wide;
    __shared__ float real;
    __shared__ double precise;
    if (rank() < 6) numbers[rank()] = counts[rank() % 2] = wide = real = precise = 0;
    __syncthreads();
    atomicSub(numbers, rank());
    atomicMin(numbers + 1, 5 - rank());
    atomicMax(numbers + 2, rank());
    atomicOr(numbers + 3, 1 << rank() % 8);
    atomicXor(numbers + 4, rank());
    const int won = atomicCAS(numbers + 5, 0, rank() + 1) == 0;
    atomicInc(counts, 6);
    atomicDec(counts + 1, 6);
    atomicAdd(&wide, 1ULL << 33);
    atomicAdd(&real, 0.5f);
    atomicAdd_block(&precise, 0.25);
    CHECK(__syncthreads_count(won) == 1);
    CHECK(numbers[0] == -3160 && numbers[1] == -74 && numbers[2] == 79 && numbers[3] == 255 && numbers[4] == 0);
    CHECK(counts[0] == 3 && counts[1] == 4 && wide == 80ULL << 33 && real == 40 && precise == 20);
}

struct Shape {
    __device__ virtual int area() const = 0;
};
struct Square final : Shape {
    int side;
    __device__ explicit Square(int side) : side(side) {}
    __device__ int area() const override { return side * side; }
};
__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
__constant__ int table[] = {3, 1, 4};
__device__ inline void never_called() { asm volatile("exit;"); }

TEST(cpp_and_vectors) {
    const Square square(rank());
    const Shape& shape = square;
    const auto twice = [=](float x) { return x + x + zero; };
    CHECK(shape.area() == rank() * rank() && factorial(5 + zero) == 120 && twice(1.5f) == 3 && table[2 + zero] == 4);
    static_assert(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(uchar4) == 4 && alignof(double2) == 16, "");
    Square* const made = new Square(3 + zero);
    CHECK(new (made) Square(4) == made && made->area() == 16);
    delete made;
    const dim3 size(2, 3);
    CHECK(make_int3(1, 2, 3).z == 3 && make_uchar2(1, 255).y == 255 && size.z == 1 && __ldg(report + 200) == 0);
}
