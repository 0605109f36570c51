#pragma once

#include <kiln/algorithms/element.hpp>

/// Matrices are row-major, with no gaps between rows. Buffers may overlap. A buffer whose size
/// doesn't fit the shape throws ArgumentError.
namespace kiln::algorithms {

namespace detail {

void transpose(const Queue& queue, const Bytes& in, const Bytes& out, std::size_t element_size,
               std::size_t rows, std::size_t columns);

} // namespace detail

/// Queues writing the transpose of `in`, which has `rows` rows and `columns` columns, to `out`.
template <Storable T>
void transpose(const Queue& queue, const Buffer<T>& in, const Buffer<T>& out, std::size_t rows,
               std::size_t columns) {
    static_assert(sizeof(T) <= 256, "a tile of such elements doesn't fit in local memory");
    detail::transpose(queue, detail::bytes_of(in), detail::bytes_of(out), sizeof(T), rows, columns);
}

/// For c = a b: `a` has `m` rows and `k` columns, and `b` has `k` rows and `n` columns. Each is
/// below 2^31.
struct ProductShape {
    std::size_t m = 0;
    std::size_t n = 0;
    std::size_t k = 0;
};

/// Where a matrix product gets its tile sizes from.
enum class Tuning : std::uint8_t {
    remembered, ///< Takes what an earlier tuning found, else a good guess.
    if_needed,  ///< Tunes, which takes some seconds, unless that was done before.
};

/// A plan for matrix products of one shape on one device.
template <Real T> class MatrixProduct {
public:
    /// Builds the kernel. Throws ArgumentError for a dimension of 2^31 or more.
    MatrixProduct(const Device& device, ProductShape shape, Tuning tuning = Tuning::remembered);

    /// Queues c = a b.
    void run(const Queue& queue, const Buffer<T>& a, const Buffer<T>& b, const Buffer<T>& c) const;

    /// Whether the tile sizes come from the tuner, rather than from a guess.
    bool is_tuned() const noexcept { return is_tuned_; }

private:
    ProductShape shape_;
    Kernel kernel_;
    Range range_;
    bool is_tuned_ = false;
};

/// Makes a MatrixProduct, and runs it once.
template <Real T>
void matmul(const Queue& queue, const Buffer<T>& a, const Buffer<T>& b, const Buffer<T>& c,
            ProductShape shape, Tuning tuning = Tuning::remembered) {
    MatrixProduct<T>(queue.device(), shape, tuning).run(queue, a, b, c);
}

} // namespace kiln::algorithms
