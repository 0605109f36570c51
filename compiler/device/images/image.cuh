// An image as a kernel receives it, and what it can be asked.
#pragma once

#include "types/scalars.cuh"
#include "vectors/vector.cuh"

template <class T> using Vec2 = Vec<T, 0, 1>;
template <class T> using Vec4 = Vec<T, 0, 1, 2, 3>;

// A CUDA texture has its sampler built in, so an image comes with one texture for each way of
// sampling it; see ImageHandles on the host.
template <int dimensions> struct Image {
    struct Textures {
        ulong nearest, linear;
    };
    Textures edge, border, normalized_edge, normalized_border, repeat, mirror;
    ulong surface;
    int width, height, depth;
    int channel_order, channel_type;
    int has_alpha;
};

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
