#pragma once

#include "fft/factoring.hpp"

#include <kiln/algorithms/element.hpp>

namespace kiln::algorithms::detail {

/// The launches of fft.cl that transform one axis of smooth length.
template <Real T> class FftPasses {
public:
    /// What happens to the data on its way in, or out.
    struct End {
        /// The elements along the axis that memory holds. The others are read as zeros, and not
        /// written.
        std::size_t length;
        /// If not empty, one to multiply each of them by.
        Pairs<T> factors{};
    };

    FftPasses(const Device& device, Axis axis, End in, End out);
    FftPasses(const Device& device, Axis axis)
        : FftPasses(device, axis, {axis.length}, {axis.length}) {}

    /// First multiplies each imaginary part by `in_sign`, and last the two parts by those of
    /// `out_scale`. The buffers are either apart or the same.
    void run(const Queue& queue, const Pairs<T>& in, const Pairs<T>& out, T in_sign,
             Pair<T> out_scale) const;

private:
    struct Pass {
        PassLayout layout;
        Kernel kernel;
        Pairs<T> twiddles;
    };

    /// Gives up at a kernel that can't run its groups, which lowers `limit`.
    bool build_passes(const Device& device, GroupLimit& limit);
    Pass build_pass(const Device& device, PassLayout layout, std::size_t finished) const;

    Axis axis_;
    End in_;
    End out_;
    std::vector<Pass> passes_;
};

} // namespace kiln::algorithms::detail
