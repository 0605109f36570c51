#include "moves/geometry.hpp"

#include <algorithm>

namespace kiln::detail {

BoxCopy plain_box(std::size_t size) {
    const BoxSide side{.pitch = size, .slice_pitch = size};
    return {.row_size = size, .from = side, .to = side};
}

std::size_t span_of(const BoxCopy& box, const BoxSide& side) {
    return ((box.slices - 1) * side.slice_pitch) + ((box.rows - 1) * side.pitch) + box.row_size;
}

BoxSide packed_side(const BoxCopy& box) {
    return {.pitch = box.row_size, .slice_pitch = box.row_size * box.rows};
}

BoxCopy part_of(const BoxCopy& box, const BoxCounts& first, const BoxCounts& size) {
    BoxCopy part = box;
    part.row_size = size[0];
    part.rows = size[1];
    part.slices = size[2];
    for (BoxSide* const side : {&part.from, &part.to}) {
        side->offset += first[0] + (first[1] * side->pitch) + (first[2] * side->slice_pitch);
    }
    return part;
}

BoxCopy simplified(BoxCopy box) {
    const auto slices_follow = [&](const BoxSide& side) {
        return side.slice_pitch == box.rows * side.pitch;
    };
    // Joining rows may let the slices become rows, and those be joined too.
    for (int pass = 0; pass < 2; ++pass) {
        if (box.rows == 1) {
            box.from.pitch = box.from.slice_pitch;
            box.to.pitch = box.to.slice_pitch;
        }
        if (slices_follow(box.from) && slices_follow(box.to)) {
            box.rows *= box.slices;
            box.slices = 1;
        }
        if (box.rows == 1 || (box.from.pitch == box.row_size && box.to.pitch == box.row_size)) {
            box.row_size *= box.rows;
            box.rows = 1;
            box.from.pitch = box.to.pitch = box.row_size;
        }
        if (box.slices == 1) {
            box.from.slice_pitch = box.from.pitch * box.rows;
            box.to.slice_pitch = box.to.pitch * box.rows;
        }
    }
    return box;
}

plugin::Transfer slice_of(const BoxCopy& box, std::size_t slice) {
    return {.row_size = box.row_size,
            .rows = box.rows,
            .from_offset = box.from.offset + (slice * box.from.slice_pitch),
            .from_pitch = box.rows == 1 ? box.row_size : box.from.pitch,
            .to_offset = box.to.offset + (slice * box.to.slice_pitch),
            .to_pitch = box.rows == 1 ? box.row_size : box.to.pitch};
}

Tiles::Tiles(const BoxCopy& box, std::size_t most) : box_(box) {
    const BoxCounts size{box.row_size, box.rows, box.slices};
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
        step_.at(axis) = std::clamp<std::size_t>(most, 1, size.at(axis));
        counts_.at(axis) = ((size.at(axis) - 1) / step_.at(axis)) + 1;
        most /= size.at(axis);
    }
}

BoxCopy Tiles::operator[](std::size_t index) const {
    BoxCounts first{};
    BoxCounts size{box_.row_size, box_.rows, box_.slices};
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
        first.at(axis) = index % counts_.at(axis) * step_.at(axis);
        size.at(axis) = std::min(step_.at(axis), size.at(axis) - first.at(axis));
        index /= counts_.at(axis);
    }
    return part_of(box_, first, size);
}

} // namespace kiln::detail
