#pragma once

#include "fft/factoring.hpp"
#include "plans/builder.hpp"

namespace kiln::algorithms::detail {

/// How memory holds the values along an axis of some length.
enum class FftForm : std::uint8_t {
    complex,
    /// Only the real parts.
    real,
    /// The first `length / 2 + 1`. The rest are their conjugates.
    half,
    /// The values are a packed spectrum, and memory has the unpacked one; see real_spectrum.h.
    packed,
};

/// The input or the output of a transform. The first and the last pass convert as they load and
/// store.
template <Real T> struct FftEnd {
    /// The elements along the axis. Any further ones are read as zeros, and not written.
    std::size_t length;
    FftForm form = FftForm::complex;
    /// Each element is multiplied by the factor at its index along the axis.
    std::optional<Pairs<T>> factors{};

    /// The elements that memory holds, and the bytes of each.
    std::size_t stored() const {
        return form == FftForm::half ? (length / 2) + 1
                                     : length + (form == FftForm::packed ? 1 : 0);
    }
    std::size_t element_size() const { return (form == FftForm::real ? 1 : 2) * sizeof(T); }
};

/// The launches of fft.cl that transform one axis of smooth length.
template <Real T> class FftPasses {
public:
    struct Tables {
        /// For a packed end.
        Pairs<T> twists{};
        /// Makes it convolve; see fft.cl. Like a packed output, that needs a single pass.
        std::optional<Pairs<T>> filter{};
    };

    FftPasses(Builder& builder, Axis axis, FftEnd<T> in, FftEnd<T> out, Tables tables = {});

    /// Queues the passes. The input's imaginary parts are multiplied by `in_sign`, and the output's
    /// real and imaginary parts by those of `out_scale`, which is how callers conjugate and scale.
    /// The buffers must not overlap, unless they are the same and both complex.
    void run(const QueueOrGraph& queue, const Bytes& in, const Bytes& out, T in_sign,
             Pair<T> out_scale) const;

private:
    struct Pass {
        PassLayout layout;
        GroupKernel kernel;
        Pairs<T> twiddles;
    };

    /// `finished` is the product of the lengths of the passes before this one.
    Pass build_pass(Builder& builder, PassLayout layout, std::size_t finished) const;

    Axis axis_;
    FftEnd<T> in_;
    FftEnd<T> out_;
    Tables tables_;
    std::vector<Pass> passes_;
};

} // namespace kiln::algorithms::detail
