// What the FFT and the DFT both work with: an array's shape and axes, and roots of unity.
#pragma once

#include "building_blocks/operands.hpp"

#include <kiln/algorithms/fft.hpp>
#include <kiln/detail/overflow.hpp>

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

/// The shape of one array of a Fourier transform, and which of its axes are transformed.
class FourierShape {
public:
    /// Throws ArgumentError for a shape or an axis that can't be.
    explicit FourierShape(const Extent& shape, std::optional<AlongAxis> along = {})
        : first_(along ? along->axis : 0), end_(along ? first_ + 1 : lengths_.size()) {
        constexpr std::size_t most = std::size_t{1} << 40U;
        std::size_t size = 1;
        bool is_valid = shape.dimensions() != 0 && !shape.negative();
        for (std::size_t axis = 0; axis < shape.dimensions(); ++axis) {
            lengths_.at(axis) = shape[axis];
            is_valid = is_valid && !kiln::detail::product_overflows(size, shape[axis], size) &&
                       size <= most;
        }
        if (!is_valid) {
            refuse("fft", "a shape has one to three lengths, and at most 2^40 elements");
        }
        if (first_ >= shape.dimensions()) {
            refuse("fft", "the shape has no axis " + std::to_string(first_));
        }
    }

    std::size_t size() const { return lengths_[0] * lengths_[1] * lengths_[2]; }

    /// The first axis to transform along. For a real array, that is the one that gets shorter.
    Axis first_axis() const { return axis(first_); }
    /// The axes to transform along. One of length 1 would change nothing, and is left out.
    std::vector<Axis> axes() const {
        std::vector<Axis> axes;
        for (std::size_t index = first_; index < end_; ++index) {
            if (lengths_.at(index) != 1 && size() != 0) {
                axes.push_back(axis(index));
            }
        }
        return axes;
    }

    /// The shape of a real array's spectrum, with only the axes after the first left to transform.
    FourierShape halved() const {
        FourierShape spectrum = *this;
        std::size_t& length = spectrum.lengths_.at(spectrum.first_++);
        length = length == 0 ? 0 : (length / 2) + 1;
        return spectrum;
    }

    /// The number of arrays in the `count` elements of `in`. Throws ArgumentError unless they are
    /// whole.
    std::size_t arrays_in(std::size_t count) const {
        if (size() == 0 ? count != 0 : count % size() != 0) {
            refuse("fft", "'in' has " + std::to_string(count) +
                              " elements, which is no multiple of the shape's " +
                              std::to_string(size()));
        }
        return count == 0 ? 0 : count / size();
    }

private:
    Axis axis(std::size_t index) const {
        return {lengths_.at(index), (index > 0 ? lengths_[0] : 1) * (index > 1 ? lengths_[1] : 1)};
    }

    std::array<std::size_t, 3> lengths_{1, 1, 1};
    std::size_t first_;
    std::size_t end_;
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
