// Reading images.
#pragma once

#include "target/image_reads.cuh"
#include "types/scalars.cuh"

template <class T, int D, class At>
__device__ __forceinline__ Vec4<T> sample(const Image<D> image, At at) {
    return sample<T>(image, 0, at);
}
template <class... All> __device__ __forceinline__ auto read_imagef(All... given) {
    return sample<float>(given...);
}
template <class... All> __device__ __forceinline__ auto read_imagei(All... given) {
    return sample<int>(given...);
}
template <class... All> __device__ __forceinline__ auto read_imageui(All... given) {
    return sample<uint>(given...);
}
