#pragma once

#include <kiln/detail/handle.hpp>
#include <kiln/export.hpp>
#include <kiln/image_format.hpp>

namespace kiln {

namespace detail {
struct ImageState;
}

/// Pixels on a device, for an `image2d_t` or `image3d_t` parameter. Copies of the handle share
/// them. On the host and in a buffer they lie row after row, and slice after slice, with no gaps.
class KILN_EXPORT Image : public detail::Handle<const detail::ImageState> {
public:
    /// The layout of its pixels.
    ImageFormat format() const;
    /// 2 or 3.
    std::size_t dimensions() const;
    /// The pixels in a row.
    std::size_t width() const;
    /// The rows in a slice.
    std::size_t height() const;
    /// The number of slices; 1 in two dimensions.
    std::size_t depth() const;
    /// The size of all its pixels, as an upload or a download moves them.
    std::size_t size_bytes() const;
};

} // namespace kiln
