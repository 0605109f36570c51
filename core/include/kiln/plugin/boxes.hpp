#pragma once

#include <kiln/plugin/images.hpp>

namespace kiln::plugin {

/// One side of a BoxCopy. Row `y` of slice `z` starts at byte `offset + y * pitch + z *
/// slice_pitch`. An image counts as if its pixels lay without gaps, each layer being a slice. This
/// struct never gains a member.
struct BoxSide {
    /// Exactly one of these three is set. The host's memory is only written as a destination.
    Memory* memory = nullptr;
    Image* image = nullptr;
    std::byte* host = nullptr;
    std::size_t offset = 0;
    std::size_t pitch = 0;
    std::size_t slice_pitch = 0;

    /// `offset` as bytes along x, rows and slices.
    std::array<std::size_t, 3> corner() const noexcept {
        return {offset % slice_pitch % pitch, offset % slice_pitch / pitch, offset / slice_pitch};
    }
};

/// A copy of `slices` times `rows` rows of `row_size` bytes, within both sides' bounds.
struct BoxCopy {
    std::size_t struct_size = sizeof(BoxCopy);
    std::size_t row_size = 0;
    std::size_t rows = 1;
    std::size_t slices = 1;
    BoxSide from{};
    BoxSide to{};

    /// The bytes that it moves.
    std::size_t size() const noexcept { return row_size * rows * slices; }
};

/// An extension of Device, since 1.3, that moves a box in one step. Without it, the core moves a
/// buffer's box slice by slice or row by row, and images only whole and without pinned memory.
class Boxes : public Interface {
public:
    static constexpr std::string_view name = "boxes";

    /// Queues a copy, and need not wait for it. Host memory, pinned or not, lasts until it is done.
    ///
    /// At most one side is the host's, and the two don't overlap. Memory opposite an image has no
    /// gaps, and two images are of one kind and format. Each slice pitch is a multiple of its
    /// pitch.
    ///
    /// Fails with `unavailable`, and queues nothing, if the driver doesn't take this shape. The
    /// core then splits it, down to single rows.
    virtual Status copy(Queue& queue, const BoxCopy& box) noexcept = 0;
};

} // namespace kiln::plugin
