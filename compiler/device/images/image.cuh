// What an image can be asked.
#pragma once

#include "images/sampler.cuh"
#include "target/image.cuh"

template <int D> __device__ int get_image_width(const Image<D>& image) { return image.width; }
template <int D> __device__ int get_image_height(const Image<D>& image) { return image.height; }
__device__ inline int get_image_depth(const Image<3>& image) { return image.depth; }
__device__ inline Vec2<int> get_image_dim(const Image<2>& image) {
    return {image.width, image.height};
}
__device__ inline Vec4<int> get_image_dim(const Image<3>& image) {
    return {image.width, image.height, image.depth, 0};
}

template <int D> __device__ int get_image_channel_order(const Image<D>& image) {
    return image.channel_order;
}
template <int D> __device__ int get_image_channel_data_type(const Image<D>& image) {
    return image.channel_type;
}
