// CUB's algorithms, and Thrust's for what CUB lacks. Thrust is told not to wait for the stream.
#include "module.hpp"

#include <cub/cub.cuh>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scatter.h>

namespace {

using bench::Algorithm;

template <class T> struct Below {
    T limit;
    __host__ __device__ int operator()(T x) const { return x < limit; }
};

template <class T> struct Product {
    __host__ __device__ T operator()(thrust::tuple<T, T> pair) const {
        return thrust::get<0>(pair) * thrust::get<1>(pair);
    }
};

template <class T> struct Plus {
    __host__ __device__ T operator()(T a, T b) const { return a + b; }
};

/// For the algorithms that need no scratch memory.
template <class T>
int run_directly(const bench::ArrayProblem<void*>& problem, cudaStream_t stream) {
    const auto policy = thrust::cuda::par_nosync.on(stream);
    const int count = static_cast<int>(problem.count);
    const auto* const in = static_cast<const T*>(problem.in);
    const auto* const second = static_cast<const T*>(problem.second);
    const auto* const positions = static_cast<const int*>(problem.second);
    auto* const out = static_cast<T*>(problem.out);
    if (problem.algorithm == Algorithm::transform) {
        return cub::DeviceTransform::Transform(cuda::std::make_tuple(in, second), out, count,
                                               Plus<T>{}, stream);
    }
    if (problem.algorithm == Algorithm::gather) {
        thrust::gather(policy, positions, positions + count, in, out);
    } else if (problem.algorithm == Algorithm::scatter) {
        thrust::scatter(policy, in, in + count, positions, out);
    } else {
        thrust::lower_bound(policy, in, in + count, second, second + problem.other_count,
                            static_cast<int*>(problem.out));
    }
    return cudaGetLastError();
}

template <class T>
int run(void* scratch, std::size_t& size, const bench::ArrayProblem<void*>& problem,
        cudaStream_t stream) {
    const int count = static_cast<int>(problem.count);
    const int other_count = static_cast<int>(problem.other_count);
    const auto* const in = static_cast<const T*>(problem.in);
    const auto* const integers = static_cast<const int*>(problem.second);
    auto* const out = static_cast<T*>(problem.out);
    auto* const found = static_cast<int*>(problem.found);
    const Below<T> below{static_cast<T>(problem.limit)};
    switch (problem.algorithm) {
    case Algorithm::reduce:
        return cub::DeviceReduce::Sum(scratch, size, in, out, count, stream);
    case Algorithm::scan:
        return cub::DeviceScan::InclusiveSum(scratch, size, in, out, count, stream);
    case Algorithm::dot:
        return cub::DeviceReduce::TransformReduce(
            scratch, size, thrust::make_zip_iterator(in, static_cast<const T*>(problem.second)),
            out, count, Plus<T>{}, Product<T>{}, T{}, stream);
    case Algorithm::argmin:
        return cub::DeviceReduce::ArgMin(scratch, size, in, out, found, count, stream);
    case Algorithm::count_if:
        return cub::DeviceReduce::TransformReduce(scratch, size, in, found, count,
                                                  cuda::std::plus<>{}, below, 0, stream);
    case Algorithm::copy_if:
        return cub::DeviceSelect::If(scratch, size, in, out, found, count, below, stream);
    case Algorithm::partition:
        return cub::DevicePartition::If(scratch, size, in, out, found, count, below, stream);
    case Algorithm::unique:
        return cub::DeviceSelect::Unique(scratch, size, in, out, found, count, stream);
    case Algorithm::reduce_by_key:
        return cub::DeviceReduce::ReduceByKey(scratch, size, integers,
                                              static_cast<int*>(problem.second_out), in, out, found,
                                              cuda::std::plus<T>{}, count, stream);
    case Algorithm::reduce_segments:
        return cub::DeviceSegmentedReduce::Sum(scratch, size, in, out, other_count, integers,
                                               integers + 1, stream);
    case Algorithm::histogram: {
        using Level = std::conditional_t<std::is_integral_v<T>, int, T>;
        return cub::DeviceHistogram::HistogramEven(
            scratch, size, in, static_cast<unsigned*>(problem.out), other_count + 1, Level{0},
            static_cast<Level>(problem.limit), count, stream);
    }
    default:
        size = 1;
        return scratch == nullptr ? 0 : run_directly<T>(problem, stream);
    }
}

} // namespace

int nvidia_array(void* scratch, std::size_t* scratch_size,
                 const bench::ArrayProblem<void*>* problem, void* stream) {
    return bench::with_each_size(problem->type, [&](auto element) {
        return run<decltype(element)>(scratch, *scratch_size, *problem,
                                      static_cast<cudaStream_t>(stream));
    });
}
