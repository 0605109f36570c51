#pragma once

#include <kiln/algorithms/element.hpp>

#include <complex>
#include <memory>

namespace kiln::algorithms {

/// Forward has the negative exponent. The inverse is scaled by one over the number of elements.
enum class Direction : std::uint8_t { forward, inverse };

/// A plan for fast Fourier transforms of one shape on one device. Threads and queues may share it.
template <Real T> class Fft {
public:
    using Data = Buffer<std::complex<T>>;

    /// `shape` is any length, or `{width, height}` for rows that lie one after the other.
    Fft(const Device& device, const Extent& shape);

    /// Each transforms as many arrays of that shape as `in` holds. `out` has the same size, and may
    /// overlap it. Throws ArgumentError if the sizes don't fit.
    void forward(const Queue& queue, const Data& in, const Data& out) const {
        run(queue, in, out, Direction::forward);
    }
    void inverse(const Queue& queue, const Data& in, const Data& out) const {
        run(queue, in, out, Direction::inverse);
    }
    void run(const Queue& queue, const Data& in, const Data& out, Direction direction) const;

private:
    struct Plan;
    std::shared_ptr<const Plan> plan_;
};

/// Makes a plan for one call.
template <Real T>
void fft(const Queue& queue, const Buffer<std::complex<T>>& in, const Buffer<std::complex<T>>& out,
         const Extent& shape, Direction direction = Direction::forward) {
    Fft<T>(queue.device(), shape).run(queue, in, out, direction);
}

/// The same result from the defining sum, in time that grows with the square of the length.
template <Real T>
void dft(const Queue& queue, const Buffer<std::complex<T>>& in, const Buffer<std::complex<T>>& out,
         const Extent& shape, Direction direction = Direction::forward);

} // namespace kiln::algorithms
