#pragma once

#include <kiln/algorithms/element.hpp>

#include <complex>
#include <memory>

namespace kiln::algorithms {

/// The forward transform has the negative exponent. The inverse is scaled by one over the number of
/// elements, so it undoes the forward one.
enum class Direction : std::uint8_t { forward, inverse };

/// A plan for fast Fourier transforms of one shape on one device. Threads and queues may share it.
template <Real T> class Fft {
public:
    /// Any number of arrays of the plan's shape, one after the other.
    using Data = Buffer<std::complex<T>>;

    /// Builds the kernels and uploads their tables. `shape` is any length, or `{width, height}` for
    /// a row-major array. Throws ArgumentError if no buffer of the device could hold one such
    /// array.
    Fft(const Device& device, const Extent& shape);

    /// Queues the transform of each array in `in`. `out` has the same size, and may overlap it.
    /// Throws ArgumentError if the sizes don't fit the shape.
    void forward(const Queue& queue, const Data& in, const Data& out) const {
        run(queue, in, out, Direction::forward);
    }
    /// Like `forward`, for the inverse transform.
    void inverse(const Queue& queue, const Data& in, const Data& out) const {
        run(queue, in, out, Direction::inverse);
    }
    /// Like `forward`, in a direction that is chosen at run time.
    void run(const Queue& queue, const Data& in, const Data& out, Direction direction) const;

private:
    struct Plan;
    std::shared_ptr<const Plan> plan_;
};

/// Makes an Fft plan, and runs it once.
template <Real T>
void fft(const Queue& queue, const Buffer<std::complex<T>>& in, const Buffer<std::complex<T>>& out,
         const Extent& shape, Direction direction = Direction::forward) {
    Fft<T>(queue.device(), shape).run(queue, in, out, direction);
}

/// Computes what `fft` does by the defining sum, in time that grows with the square of the length.
template <Real T>
void dft(const Queue& queue, const Buffer<std::complex<T>>& in, const Buffer<std::complex<T>>& out,
         const Extent& shape, Direction direction = Direction::forward);

} // namespace kiln::algorithms
