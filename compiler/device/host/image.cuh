// An image as a kernel receives it: its pixels lie row by row, in their own format.
#pragma once

#include "types/scalars.cuh"

template <int dimensions> struct Image : kiln_host::Image {};

// The channel types, as OpenCL numbers them.
enum ChannelType { snorm8 = 0x10d0, snorm16, unorm8, unorm16 };
enum { sint8 = 0x10d7, sint16, sint32, uint8, uint16, uint32, float16, float32 };

template <int D> int is_plain(const Image<D>& image) { return image.is_plain != 0; }
