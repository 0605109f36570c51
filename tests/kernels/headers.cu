#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <type_traits>

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cuda/std/array>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

namespace groups = cooperative_groups;

// One block of 64.
__global__ void with_headers(float* out, std::int64_t big, const __half* halves) {
    using Reduce = cub::BlockReduce<int, 64>;
    using Scan = cub::BlockScan<int, 64>;
    __shared__ Reduce::TempStorage for_reduce;
    __shared__ Scan::TempStorage for_scan;
    const int id = static_cast<int>(groups::this_thread_block().thread_rank());
    const int total = Reduce(for_reduce).Sum(id);
    int before = 0;
    Scan(for_scan).ExclusiveSum(2, before);
    const auto tile = groups::tiled_partition<32>(groups::this_thread_block());
    const int of_warp = groups::reduce(tile, id, groups::plus<int>());
    static_assert(std::is_same_v<std::make_unsigned_t<int>, std::uint32_t>);
    if (id == 0) {
        const cuda::std::array<float, 2> pair{1.5f, static_cast<float>(big)};
        out[0] = static_cast<float>(total);
        out[1] = static_cast<float>(of_warp);
        out[2] = __half2float(__hadd(halves[0], halves[1]));
        out[3] = __bfloat162float(__float2bfloat16(pair[0]));
        out[4] = std::sqrt(pair[1]) + std::floor(static_cast<float>(M_PI));
        out[5] = std::numeric_limits<std::uint8_t>::max() + (std::isinf(INFINITY) ? 1 : 0);
    } else if (id == 63) {
        out[6] = static_cast<float>(before);
    }
}
