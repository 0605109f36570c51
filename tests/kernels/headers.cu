#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <type_traits>

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/std/array>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

namespace groups = cooperative_groups;

// One block of 64.
__global__ void with_headers(float* out, std::int64_t big, const __half* halves) {
    const int id = static_cast<int>(groups::this_thread_block().thread_rank());
    const auto tile = groups::tiled_partition<32>(groups::this_thread_block());
    const int of_warp = groups::reduce(tile, id, groups::plus<int>());
    static_assert(std::is_same_v<std::make_unsigned_t<int>, std::uint32_t>);
    if (id == 0) {
        const cuda::std::array<float, 2> pair{1.5f, static_cast<float>(big)};
        out[0] = static_cast<float>(of_warp);
        out[1] = __half2float(__hadd(halves[0], halves[1]));
        out[2] = __bfloat162float(__float2bfloat16(pair[0]));
        out[3] = std::sqrt(pair[1]) + std::floor(static_cast<float>(M_PI));
        out[4] = std::numeric_limits<std::uint8_t>::max() + (std::isinf(INFINITY) ? 1 : 0);
    }
}
