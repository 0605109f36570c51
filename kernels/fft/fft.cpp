// An FFT transforms one axis after the other. From a real array, the first axis gives half a
// spectrum, and the others are complex. To a real array, the first axis comes last.
#include "fft/axis_fft.hpp"
#include "plans/plan_for.hpp"

namespace kiln::algorithms::detail {

template <Real T> class RawFft<T>::Plan {
public:
    Plan(Builder& builder, const FourierShape& shape, Signal signal)
        : shape_(shape), spectrum_(signal == Signal::real ? shape.halved() : shape),
          signal_size_((signal == Signal::real ? 1 : 2) * sizeof(T)) {
        if (signal == Signal::real && shape.size() != 0) {
            from_real_.emplace(builder, shape.first_axis(), FftKind::from_real);
            to_real_.emplace(builder, shape.first_axis(), FftKind::to_real);
        }
        for (const Axis axis : spectrum_.axes()) {
            axes_.emplace_back(builder, axis, FftKind::complex);
        }
    }

    void run(const QueueOrGraph& queue, const Bytes& in, const Bytes& out,
             Direction direction) const {
        constexpr std::size_t pair = sizeof(Pair<T>);
        if (direction == Direction::forward) {
            require_count("fft", "out", out.size() / pair,
                          shape_.arrays_in(in.size() / signal_size_) * spectrum_.size());
        } else {
            require_count("fft", "out", out.size() / signal_size_,
                          spectrum_.arrays_in(in.size() / pair) * shape_.size());
        }
        if (in.empty()) {
            return;
        }
        const auto turn = take_turn(queue);
        const AlignedOutput to(queue, out, pair);
        run_axes(queue, aligned_input(queue, in, pair), to.bytes(), direction);
        to.finish(queue);
    }

private:
    void run_axes(const QueueOrGraph& queue, Bytes from, const Bytes& out,
                  Direction direction) const {
        const bool ends_real = to_real_ && direction == Direction::inverse;
        if (from_real_ && !ends_real) {
            from_real_->run(queue, from, out, direction);
            from = out;
        }
        const Bytes spectra =
            ends_real && !axes_.empty() ? queue.allocate<std::byte>(from.size()) : out;
        for (const AxisFft<T>& axis : axes_) {
            axis.run(queue, from, spectra, direction);
            from = spectra;
        }
        if (ends_real) {
            to_real_->run(queue, from, out, direction);
        } else if (from.overlap(out) != Overlap::same) {
            queue.copy(from, out);
        }
    }

    FourierShape shape_;
    /// The same unless the signal is real.
    FourierShape spectrum_;
    /// The bytes of one of the signal's elements.
    std::size_t signal_size_;
    std::optional<AxisFft<T>> from_real_;
    std::optional<AxisFft<T>> to_real_;
    std::vector<AxisFft<T>> axes_;
};

template <Real T>
RawFft<T>::RawFft(const Device& device, const Extent& shape, std::optional<AlongAxis> along,
                  Signal signal) {
    const FourierShape checked(shape, along);
    const FourierShape spectrum = signal == Signal::real ? checked.halved() : checked;
    if (spectrum.size() > device.limits().max_allocation / sizeof(Pair<T>)) {
        refuse("fft", "no buffer of " + device.selector() + " holds one array of this shape");
    }
    plan_ = with_device(device, plan_for<Plan>(device, checked, signal));
}

template <Real T>
void RawFft<T>::run(const QueueOrGraph& queue, const Bytes& in, const Bytes& out,
                    Direction direction) const {
    plan_->run(queue, in, out, direction);
}

template class RawFft<float>;
template class RawFft<double>;

} // namespace kiln::algorithms::detail
