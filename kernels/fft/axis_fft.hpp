// The transform along one axis, with kernels that only go forward: the inverse is the conjugate of
// the forward transform of the conjugate.
//
// A length with a large prime factor uses Bluestein's algorithm. That writes the transform as a
// convolution with the "chirp" exp(-pi i n^2 / length), and computes the convolution with two FFTs
// of a smooth length at least 2 * length - 1. So the prime 1009 takes two FFTs of 2048.
#pragma once

#include "fft/passes.hpp"

namespace kiln::algorithms::detail {

/// Which sides of a transform are real.
enum class FftKind : std::uint8_t { complex, from_real, to_real };

template <Real T> class AxisFft {
public:
    AxisFft(Builder& builder, Axis axis, FftKind kind)
        : AxisFft(builder, axis, kind, max_radix(builder.hardware(), sizeof(Pair<T>))) {}
    AxisFft(Builder& builder, Axis axis, FftKind kind, std::size_t largest_radix);

    /// Transforms from real only forward, and to real only back. The buffers are aligned for
    /// complex numbers, and may overlap.
    void run(const QueueOrGraph& queue, const Bytes& in, const Bytes& out,
             Direction direction) const;

private:
    void plan_convolution(Builder& builder, Axis padded, FftEnd<T> in, FftEnd<T> out);
    /// From and to the ends that the passes were built for.
    void run_passes(const QueueOrGraph& queue, const Bytes& in, const Bytes& out,
                    Direction direction) const;

    FftKind kind_;
    /// The axis's own length, and that of the complex transform, which is half of it if packed.
    std::size_t full_length_;
    std::size_t length_;
    /// The length that the kernels transform; `length_` itself if that is smooth.
    std::size_t padded_;
    /// The bytes of the input along the axis.
    std::size_t in_bytes_ = 0;
    Pairs<T> twists_;
    /// The forward FFT, and the one that ends a convolution that is too long for one pass.
    std::optional<FftPasses<T>> there_;
    std::optional<FftPasses<T>> back_;
    /// Unpacks the spectra where the last pass can't.
    std::optional<GroupKernel> unpack_;
    /// One butterfly of the largest radices takes a work-item so long that little data is quicker
    /// by Bluestein's algorithm.
    std::unique_ptr<AxisFft> for_little_data_;
};

} // namespace kiln::algorithms::detail
