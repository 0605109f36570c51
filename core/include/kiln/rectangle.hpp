#pragma once

#include <cstddef>

namespace kiln {

/// Where a rectangle lies in memory that is laid out in rows. All values count elements.
struct Placement {
    std::size_t x = 0;
    std::size_t y = 0;
    /// From the start of one row to the start of the next. 0 means the rectangle's width.
    std::size_t pitch = 0;
};

/// A pitched two-dimensional copy of `width` by `height` elements.
struct Rectangle {
    std::size_t width = 0;
    std::size_t height = 0;
    Placement from{};
    Placement to{};
};

} // namespace kiln
