// An older CUB needs the host's standard library, which NVRTC lacks.
#if !defined(__CUDACC_RTC__) || __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1205
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

// One block of 64.
__global__ void with_cub(int* out) {
    using Reduce = cub::BlockReduce<int, 64>;
    using Scan = cub::BlockScan<int, 64>;
    __shared__ Reduce::TempStorage for_reduce;
    __shared__ Scan::TempStorage for_scan;
    const int total = Reduce(for_reduce).Sum(static_cast<int>(threadIdx.x));
    int before = 0;
    Scan(for_scan).ExclusiveSum(2, before);
    if (threadIdx.x == 0) {
        out[0] = total;
    } else if (threadIdx.x == 63) {
        out[1] = before;
    }
}
#else
__global__ void too_old() {}
#endif
