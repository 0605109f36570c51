// Images. The transfers of memory.h move their pixels, which lie row after row with no gaps.
#ifndef KILN_C_IMAGES_H
#define KILN_C_IMAGES_H

#include <kiln/c/handles.h>

/// The channels of a pixel. Kernels always see red, green, blue and alpha. BGRA and ARGB take the
/// types of 8 bits, and the sRGB orders KILN_CHANNEL_UNORM8.
typedef int32_t kiln_channels;
enum {
    KILN_CHANNELS_R = 1,
    KILN_CHANNELS_RG = 2,
    KILN_CHANNELS_RGBA = 4,
    KILN_CHANNELS_BGRA = 5,
    KILN_CHANNELS_ARGB = 6,
    KILN_CHANNELS_SRGBA = 7,
    KILN_CHANNELS_SBGRA = 8
};

/// How a channel is stored. Kernels see UNORM as floats from 0 to 1, and SNORM from -1 to 1.
typedef int32_t kiln_channel_type;
enum {
    KILN_CHANNEL_SNORM8 = 0,
    KILN_CHANNEL_SNORM16 = 1,
    KILN_CHANNEL_UNORM8 = 2,
    KILN_CHANNEL_UNORM16 = 3,
    KILN_CHANNEL_INT8 = 4,
    KILN_CHANNEL_INT16 = 5,
    KILN_CHANNEL_INT32 = 6,
    KILN_CHANNEL_UINT8 = 7,
    KILN_CHANNEL_UINT16 = 8,
    KILN_CHANNEL_UINT32 = 9,
    KILN_CHANNEL_FLOAT16 = 10,
    KILN_CHANNEL_FLOAT32 = 11
};

/// Which of OpenCL C's image types takes an image.
typedef int32_t kiln_image_kind;
enum {
    KILN_IMAGE_1D = 0,
    KILN_IMAGE_1D_BUFFER = 1,
    KILN_IMAGE_1D_ARRAY = 2,
    KILN_IMAGE_2D = 3,
    KILN_IMAGE_2D_ARRAY = 4,
    KILN_IMAGE_3D = 5
};

/// An image with unspecified contents. `extent` has its width, and then any height and depth.
KILN_API kiln_status kiln_image_create(kiln_queue queue, const size_t* extent, size_t dimensions,
                                       kiln_channels channels, kiln_channel_type type,
                                       kiln_image* image);
/// The same for an array of images, of one or two dimensions each.
KILN_API kiln_status kiln_image_create_array(kiln_queue queue, const size_t* extent,
                                             size_t dimensions, size_t layers,
                                             kiln_channels channels, kiln_channel_type type,
                                             kiln_image* image);
/// An image for an `image1d_buffer_t`, whose pixels are the buffer's own memory.
KILN_API kiln_status kiln_image_from_buffer(kiln_queue queue, kiln_buffer buffer,
                                            kiln_channels channels, kiln_channel_type type,
                                            kiln_image* image);

/// The size and format of an image. A size that it doesn't have is 1.
typedef struct kiln_image_info {
    size_t struct_size;
    size_t dimensions; ///< 1, 2 or 3. An array's layers don't count.
    size_t width;
    size_t height;
    size_t depth;
    size_t layers;
    size_t size_bytes; ///< Of all its pixels, as an upload or a download moves them.
    kiln_image_kind kind;
    kiln_channels channels;
    kiln_channel_type channel_type;
    int32_t reserved;
} kiln_image_info;

/// Describes an image. The result is valid until this handle is released.
KILN_API kiln_status kiln_image_get_info(kiln_image image, const kiln_image_info** info);

#endif
