// What an image can be asked.
#pragma once

#include "images/kinds.cuh"

__device__ inline int get_image_width(const ImageData& image) { return image.width; }
__device__ inline int get_image_height(const ImageData& image) { return image.height; }
__device__ inline int get_image_depth(const ImageData& image) { return image.depth; }
__device__ inline ulong get_image_array_size(const ImageData& image) { return image.depth; }
__device__ inline Vec2<int> get_image_dim(const ImageData& image) {
    return {image.width, image.height};
}
__device__ inline Vec4<int> get_image_dim(const Image<image3d_t>& image) {
    return {image.width, image.height, image.depth, 0};
}

__device__ inline int get_image_channel_order(const ImageData& image) {
    return image.channel_order;
}
__device__ inline int get_image_channel_data_type(const ImageData& image) {
    return image.channel_type;
}
