#pragma once

#include <kiln/algorithms/matrix.hpp>

namespace kiln::algorithms::detail {

/// A product's shape and the layout of its matrices, exactly as product.h has them.
struct Geometry {
    /// The elements from one index to the next. For `a` and `b`, `along` is for k, and `across` for
    /// the other index. For `c`, `across` is for the row, and `along` for the column.
    struct Steps {
        std::uint64_t batch = 0;
        std::uint32_t across = 0;
        std::uint32_t along = 0;
    };

    /// Throws ArgumentError for what no product can have.
    static Geometry of(ProductShape shape, const ProductOptions& options);

    /// The product of the transposes in reverse order, which writes the same elements.
    Geometry mirrored() const;
    bool is_empty() const { return m == 0 || n == 0 || batch == 0; }
    /// Cuts k into at most `wanted` parts, each a multiple of `unit` long.
    void split(std::size_t wanted, std::size_t unit);

    Steps a{};
    Steps b{};
    Steps c{};
    std::uint32_t m = 0;
    std::uint32_t n = 0;
    std::uint32_t k = 0;
    std::uint32_t batch = 0;
    std::uint32_t part = 0;
    std::uint32_t parts = 1;
};

/// Throws ArgumentError unless buffers of that many elements fit the geometry.
void require_sizes(const Geometry& shape, const ProductOptions& options, std::size_t a,
                   std::size_t b, std::size_t c);

} // namespace kiln::algorithms::detail
