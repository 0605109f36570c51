// What the FFT and the DFT both work with: an array's shape and axes, and roots of unity.
#pragma once

#include "building_blocks/operands.hpp"

#include <cmath>
#include <complex>
#include <numbers>

namespace kiln::algorithms::detail {

/// One dimension of an array, along which it is transformed.
struct Axis {
    std::size_t length;
    /// The stride, in elements: 1 along a row, and the width along a column.
    std::size_t inner;
};

/// The shape of one array of a Fourier transform.
class FourierShape {
public:
    explicit FourierShape(const Extent& shape)
        : width_(shape[0]), height_(shape.dimensions() == 2 ? shape[1] : 1) {
        constexpr std::size_t most = std::size_t{1} << 40U;
        const bool is_too_large = width_ != 0 && height_ > most / width_;
        if (shape.dimensions() < 1 || shape.dimensions() > 2 || shape.negative() || is_too_large) {
            refuse("fft", "a shape is a length, or a width and a height, of at most 2^40 elements");
        }
    }

    /// The axes to transform along. One of length 1 would change nothing, and is left out.
    std::vector<Axis> axes() const {
        std::vector<Axis> axes{{width_, 1}, {height_, width_}};
        std::erase_if(axes, [&](Axis axis) { return axis.length == 1 || size() == 0; });
        return axes;
    }

    /// Throws ArgumentError unless buffers of `in` and `out` elements hold equally many whole
    /// arrays.
    void check(std::size_t in, std::size_t out) const {
        if (size() == 0 ? in != 0 : in % size() != 0) {
            refuse("fft", "'in' has " + std::to_string(in) +
                              " elements, which is no multiple of the shape's " +
                              std::to_string(size()));
        }
        require_count("fft", "out", out, in);
    }

private:
    std::size_t size() const { return width_ * height_; }

    std::size_t width_;
    std::size_t height_;
};

/// A complex number as the kernels have it.
template <class T> using Pair = Vec<T, 2>;
template <class T> using Pairs = Buffer<Pair<T>>;

/// e to the power of -2 pi i `step` / `period`.
template <class T> Pair<T> root_of_unity(std::size_t step, std::size_t period) {
    using Wider = std::conditional_t<std::is_same_v<T, float>, double, long double>;
    const Wider angle = -2 * std::numbers::pi_v<Wider> * static_cast<Wider>(step % period) /
                        static_cast<Wider>(period);
    return {static_cast<T>(std::cos(angle)), static_cast<T>(std::sin(angle))};
}

} // namespace kiln::algorithms::detail
