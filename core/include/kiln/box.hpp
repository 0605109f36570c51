#pragma once

#include <cstddef>

namespace kiln {

/// Where a box starts in memory that is laid out in rows and slices, or in an image. All values
/// count elements, or pixels if either side of the transfer is an image.
struct Corner {
    std::size_t x = 0;
    std::size_t y = 0;
    /// The slice, or the layer of an array of images.
    std::size_t z = 0;
    /// From the start of one row to the start of the next. 0 means the box's width. An image knows
    /// its own, so leave both pitches out for it.
    std::size_t pitch = 0;
    /// From the start of one slice to the start of the next. 0 means `pitch` times the box's
    /// height.
    std::size_t slice_pitch = 0;
};

/// A pitched region of up to three dimensions, and where it lies on each side of a transfer. A fill
/// only reads `to`.
struct Box {
    std::size_t width = 0;
    std::size_t height = 1;
    std::size_t depth = 1;
    Corner from{};
    Corner to{};
};

} // namespace kiln
