// Arithmetic on counts, and on the sizes of types.
#pragma once

#include <kiln/type.hpp>

#include <algorithm>
#include <bit>

namespace kiln::algorithms::detail {

constexpr std::size_t divide_up(std::size_t count, std::size_t step) {
    return (count / step) + (count % step != 0 ? 1 : 0);
}

/// The "word" in which a kernel moves any data of `size` bytes: the widest unsigned integer whose
/// size divides that, or a vector of 16 bytes.
constexpr Type word_for(std::size_t size) {
    const auto bytes = static_cast<std::uint32_t>(std::min<std::size_t>(size & -size, 16));
    return bytes == 16 ? type_of<Vec<std::uint32_t, 4>>
                       : Type{integer_kind(bytes, /*is_signed=*/false), 1, bytes};
}

/// The elements of `size` bytes that a work-item of a GPU loads at once: as many as fit in 16
/// bytes.
constexpr std::size_t pack_for(std::size_t size) {
    return std::bit_floor(std::max<std::size_t>(16 / size, 1));
}

} // namespace kiln::algorithms::detail
