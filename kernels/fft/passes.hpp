#pragma once

#include "fft/factoring.hpp"

#include <kiln/algorithms/element.hpp>

namespace kiln::algorithms::detail {

/// The launches of fft.cl that transform one axis of smooth length.
template <Real T> class FftPasses {
public:
    /// The padding and scaling that Bluestein's algorithm needs on the input or the output. The
    /// first and the last pass do them as they load and store.
    struct End {
        /// The elements along the axis that memory holds. The others are read as zeros, and not
        /// written.
        std::size_t length;
        /// If not empty, each element is multiplied by the factor at its index along the axis.
        Pairs<T> factors{};
    };

    FftPasses(const Device& device, Axis axis, End in, End out);
    FftPasses(const Device& device, Axis axis)
        : FftPasses(device, axis, {axis.length}, {axis.length}) {}

    /// Queues the passes. The input's imaginary parts are multiplied by `in_sign`, and the output's
    /// real and imaginary parts by those of `out_scale`, which is how callers conjugate and scale.
    /// The buffers must be the same or not overlap.
    void run(const Queue& queue, const Pairs<T>& in, const Pairs<T>& out, T in_sign,
             Pair<T> out_scale) const;

private:
    struct Pass {
        PassLayout layout;
        Kernel kernel;
        Pairs<T> twiddles;
    };

    /// Returns false, having lowered `limit`, if a kernel can't run work-groups of the planned
    /// size.
    bool build_passes(const Device& device, GroupLimit& limit);
    /// `finished` is the product of the lengths of the passes before this one.
    Pass build_pass(const Device& device, PassLayout layout, std::size_t finished) const;

    Axis axis_;
    End in_;
    End out_;
    std::vector<Pass> passes_;
};

} // namespace kiln::algorithms::detail
