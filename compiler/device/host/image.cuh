// An image as a kernel receives it: its pixels lie row by row, in their own format.
#pragma once

#include "images/sampler.cuh"

using ImageData = kiln_host::Image;

inline int is_plain(const ImageData& image) { return image.is_plain != 0; }
