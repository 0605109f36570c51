#include "check.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

// clang-format off
__device__ bool near(double actual, double expected, double tolerance = 2e-6) {
    return fabs(actual - expected) <= tolerance * fabs(expected);
}
template <class A, class B> constexpr bool same_type = false;
template <class A> constexpr bool same_type<A, A> = true;

TEST(functions) {
    const float half = 0.5f + zero;
    static_assert(same_type<decltype(sin(half)), float> && same_type<decltype(sqrt(2.0)), double>);
    static_assert(same_type<decltype(min(1, 2U)), unsigned> && same_type<decltype(max(half, 1.0)), double>);
    CHECK(near(sinf(half), 0.479425538604203) && near(__cosf(half), 0.8775825618903728) && near(exp(half), 1.6487212707001282));
    CHECK(near(__logf(half), -0.6931471805599453) && near(__powf(half, 3), 0.125) && near(pow(half, 3), 0.125));
    CHECK(near(rsqrtf(half), 1.4142135623730951) && near(rcbrt(8.0 + zero), 0.5) && near(exp10f(half), 3.1622776601683795));
    CHECK(sinpif(2 * half) == 0 && cospi(0.5 + zero) == 0 && near(sinpi(0.25 + zero), 0.7071067811865476, 1e-15));
    CHECK(near(erfinv(0.5 + zero), 0.4769362762044699, 1e-14) && near(erfinvf(0.999f + zero), 2.326753765513525, 1e-5));
    CHECK(near(erfcinv(1e-20 + zero), 6.601580622355142, 1e-14) && near(normcdfinv(0.975 + zero), 1.959963984540054, 1e-14));
    CHECK(near(normcdf(1.0 + zero), 0.8413447460685429, 1e-14) && near(erfcx(2.0 + zero), 0.2553956763105057, 1e-14));
    CHECK(near(j0(1.0 + zero), 0.7651976865579666, 1e-14) && near(y1f(2 * half), -0.7812128213002887));
    CHECK(near(cyl_bessel_i0(2.0 + zero), 2.279585302336067, 1e-14) && near(cyl_bessel_i1f(4 * half), 1.590636854637329));
    CHECK(near(norm3df(2, 3, 6 + zero), 7) && near(rhypot(3.0 + zero, 4.0), 0.2) && near(rnorm4d(1, 1, 1, 1.0 + zero), 0.5));
    CHECK(roundf(-half) == -1 && roundf(0.49999997f + zero) == 0 && rintf(5 * half) == 2 && llround(2.5 + zero) == 3);
    CHECK(fminf(0 / float(zero), half) == half && isnan(sqrtf(-half)) && isinf(1 / float(zero)) && signbit(-half));
    CHECK(__saturatef(4 * half) == 1 && abs(zero - 3) == 3 && abs(-half) == half && __fdividef(1, half) == 2);
    float sine, cosine;
    __sincosf(half, &sine, &cosine);
    CHECK(near(sine, 0.479425538604203) && near(cosine, 0.8775825618903728));
}

TEST(rounding) {
    const float one = 1 + zero, tiny = 0x1p-30f, nan = 0 / float(zero);
    CHECK(__fadd_ru(one, tiny) == 1 + 0x1p-23f && __fadd_rd(one, tiny) == 1 && __fsub_rz(one, tiny) == 1 - 0x1p-24f);
    CHECK(__fdiv_rd(one, 3) < __fdiv_ru(one, 3) && __dsqrt_rd(2 * one) < __dsqrt_ru(2 * one));
    CHECK(__fmaf_ru(one, one, tiny) > 1 && __fmul_rn(one + 0x1p-13f, one + 0x1p-13f) - (one + 0x1p-12f) == 0);
    CHECK(__float2int_rn(2.5f * one) == 2 && __float2int_ru(-1.5f * one) == -1 && __float2int_rd(-1.5f * one) == -2);
    CHECK(__float2int_rz(3e9f * one) == 2147483647 && __float2uint_rz(-one) == 0 && __float2int_rn(nan) == 0);
    CHECK(__double2int_rn(nan) == -2147483647 - 1);
    CHECK(__float2ull_rn(nan) == 1ULL << 63);
    CHECK(__int2float_ru(16777217 + zero) == 16777218.0f && __double2float_rz(0.1 * one) < 0.1);
    CHECK(__float_as_uint(one) == 0x3f800000 && __hiloint2double(__double2hiint(1.5 * one), 0) == 1.5);
}

TEST(integers) {
    CHECK(__clz(1 + zero) == 31 && __clz(zero) == 32 && __ffs(8 + zero) == 4 && __popcll(-1 + zero) == 64);
    CHECK(__brev(6 + zero) == 0x60000000 && __byte_perm(0x33221100 + zero, 0x77665544, 0x0527) == 0x00552277);
    CHECK(__mul24(0x1ffffff + zero, 2) == -2 && __mulhi(1 << 30, zero - 8) == -2 && __umul64hi(~0ULL, 4 + zero) == 3);
    CHECK(__funnelshift_l(0x80000000, 1 + zero, 33) == 3 && __funnelshift_rc(1, 7 + zero, 40) == 7);
    CHECK(__sad(zero - 3, 4, 10) == 17 && __dp4a(0x01ff0203 + zero, 0x01010101, 10) == 15);
}

TEST(halves) {
    const half one = 1 + zero, third = __float2half(1.0f / (3 + zero));
    CHECK(__half_as_ushort(third) == 0x3555 && __half_as_ushort(__float2half_ru(1.0f / (3 + zero))) == 0x3556);
    CHECK(__half_as_ushort(__float2half(65520.0f + zero)) == 0x7c00 && __half_as_ushort(__float2half_rz(1e9f + zero)) == 0x7bff);
    CHECK(__half_as_ushort(__float2half(0x1.8p-24f + zero)) == 2 && __half2float(__ushort_as_half(1 + zero)) == 0x1p-24f);
    CHECK(float(one + __float2half(0x1p-11f)) == 1 && float(third * half(3)) == 1 && -one < third);
    CHECK(__half2float(__hfma(third, half(3), -one)) == -0x1p-12f && __half2int_rn(hsqrt(half(9 + zero))) == 3);
    CHECK(__hisnan(half(0 / float(zero))) && __hisinf(half(-1 / float(zero))) == -1 && __hmax(one, third) == one);
    const half2 pair = __hadd2(__floats2half2_rn(1, 2 + zero), __half2half2(one)) * __float2half2_rn(2);
    CHECK(__low2float(pair) == 4 && __half22float2(__lowhigh2highlow(pair)).x == 6 && __hbgt2(pair, __half2half2(one)));
    const __nv_bfloat16 wide = __float2bfloat16(257 + zero);
    CHECK(__bfloat162float(wide) == 256 && __bfloat16_as_ushort(__float2bfloat16_ru(257 + zero)) == 0x4381);

    __shared__ half total;
    total = 0;
    __syncthreads();
    atomicAdd(&total, one);
    __syncthreads();
    CHECK(float(total) == 80);
    CHECK(rank() >= 64 || float(__shfl_xor_sync(~0U, half(rank()), 1)) == (rank() ^ 1));
}
