// The ways in which product_tiles.cl can divide a product, and which of them suits a shape.
#pragma once

#include "matmul/geometry.hpp"
#include "plans/builder.hpp"

#include <optional>

namespace kiln::algorithms::detail {

/// What the addresses of a, b and c are multiples of, in bytes.
using Alignments = std::array<std::uint32_t, 3>;

struct Tiling {
    /// The tile's rows and columns, and a slab's depth.
    std::size_t m;
    std::size_t n;
    std::size_t k;
    /// The sums of one work-item, or with tensor cores of one warp.
    std::size_t own_m;
    std::size_t own_n;
    /// How quickly it multiplies, relative to the others for its type.
    double rate;
    /// Whether it is for product_hopper.h.
    bool is_for_hopper = false;
};

/// A tiling, worked out for one product.
class TiledProduct {
public:
    TiledProduct(const Hardware& hardware, Type type, const Geometry& shape, Alignments alignments,
                 const Tiling& tiling);

    /// The quickest by `estimate`, if any fits the hardware.
    static std::optional<TiledProduct> best(const Hardware& hardware, Type type,
                                            const Geometry& shape, Alignments alignments);

    bool fits(const Hardware& hardware) const;
    /// The number of parts that is quickest on that many compute units.
    std::size_t best_split(std::size_t units) const;
    /// product_tiles.cl's macros.
    Defines defines(const Builder& builder) const;

    const Tiling& tiling() const noexcept { return tiling_; }
    std::size_t group() const noexcept { return group_; }
    std::size_t local_bytes() const noexcept { return local_bytes_; }

private:
    /// How a slab holds an operand; see product_slab.h.
    struct Operand {
        std::size_t tile;
        bool is_along_k;
        bool is_turned;
        /// Whether its wide loads mostly touch two lines of the cache.
        bool straddles;
        std::size_t width;
        std::size_t pitch;
        /// Its elements in a slab, with the gaps.
        std::size_t size;
    };
    Operand operand(Geometry::Steps steps, std::size_t across, std::size_t tile,
                    std::size_t alignment) const;
    /// In microseconds, roughly.
    double estimate(std::size_t parts, std::size_t units) const;

    Tiling tiling_;
    Geometry shape_;
    std::size_t element_size_;
    std::size_t sum_size_;
    bool uses_tensor_cores_;
    Operand a_;
    Operand b_;
    bool copies_ahead_;
    std::size_t group_;
    std::size_t c_width_;
    std::size_t stages_ = 2;
    std::size_t band_ = 0;
    std::size_t band_pitch_ = 0;
    std::size_t local_bytes_ = 0;
};

} // namespace kiln::algorithms::detail
