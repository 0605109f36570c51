// An FFT transforms one axis after the other, with kernels that only go forward: the inverse is the
// conjugate of the forward transform of the conjugate.
//
// A length with a prime factor above 13 uses Bluestein's algorithm. That writes the transform as a
// convolution with the "chirp" exp(-pi i n^2 / length), and computes the convolution with two FFTs
// of a smooth length at least 2 * length - 1. So the prime 1009 takes two FFTs of 2048.
#include "fft/passes.hpp"

#include <kiln/algorithms/fft.hpp>

#include <optional>

namespace kiln::algorithms {
namespace detail {

/// The transform along one axis.
template <Real T> class AxisFft {
public:
    AxisFft(const Device& device, Axis axis)
        : length_(axis.length),
          padded_(is_smooth(length_) ? length_ : smooth_from((2 * length_) - 1)) {
        if (padded_ == length_) {
            there_.emplace(device, axis);
            return;
        }
        std::vector<Pair<T>> chirp(length_);
        std::vector<Pair<T>> filter(padded_);
        for (std::size_t index = 0, square = 0; index < length_; ++index) {
            chirp[index] = root_of_unity<T>(square, 2 * length_);
            const Pair<T> conjugate{chirp[index][0], -chirp[index][1]};
            filter[index] = conjugate;
            filter[(padded_ - index) % padded_] = conjugate;
            // The next index's square, modulo the chirp's period so that it can't overflow.
            square = (square + (2 * index) + 1) % (2 * length_);
        }
        const Queue queue = device.queue();
        const Pairs<T> conjugate_chirp = queue.upload(filter);
        const Pairs<T> spectrum = queue.allocate<Pair<T>>(padded_);
        FftPasses<T>(device, {padded_, 1}).run(queue, conjugate_chirp, spectrum, 1, {1, 1});
        queue.finish();

        using End = typename FftPasses<T>::End;
        there_.emplace(device, Axis{padded_, axis.inner}, End{length_, queue.upload(chirp)},
                       End{padded_, spectrum});
        back_.emplace(device, Axis{padded_, axis.inner}, End{padded_},
                      End{length_, conjugate_chirp});
    }

    void run(const Queue& queue, const Pairs<T>& in, const Pairs<T>& out,
             Direction direction) const {
        const T sign = direction == Direction::forward ? 1 : -1;
        const double divisor = static_cast<double>(direction == Direction::forward ? 1 : length_) *
                               static_cast<double>(back_ ? padded_ : 1);
        const auto scale = static_cast<T>(1 / divisor);
        if (!back_) {
            there_->run(queue, same_or_apart(queue, in, out), out, sign, {scale, sign * scale});
            return;
        }
        const Pairs<T> between = queue.allocate<Pair<T>>(in.size() / length_ * padded_);
        there_->run(queue, in, between, sign, {1, -1});
        back_->run(queue, between, out, 1, {scale, -sign * scale});
    }

private:
    std::size_t length_;
    /// The length that the kernels transform; `length_` itself if that is smooth.
    std::size_t padded_;
    /// The forward FFT, and for Bluestein's algorithm the one that ends the convolution.
    std::optional<FftPasses<T>> there_;
    std::optional<FftPasses<T>> back_;
};

} // namespace detail

template <Real T> struct Fft<T>::Plan {
    detail::FourierShape shape;
    std::vector<detail::AxisFft<T>> axes{};
};

template <Real T> Fft<T>::Fft(const Device& device, const Extent& shape) {
    Plan plan{detail::FourierShape(shape)};
    for (const detail::Axis axis : plan.shape.axes()) {
        if (axis.length * axis.inner > device.limits().max_allocation / sizeof(std::complex<T>)) {
            detail::refuse("fft",
                           "no buffer of " + device.selector() + " holds one array of this shape");
        }
        plan.axes.emplace_back(device, axis);
    }
    // Any queue may use the tables from now on, so their uploads must be complete.
    device.queue().finish();
    plan_ = std::make_shared<const Plan>(std::move(plan));
}

template <Real T>
void Fft<T>::run(const Queue& queue, const Data& in, const Data& out, Direction direction) const {
    plan_->shape.check(in.size(), out.size());
    const auto turn = detail::take_turn(queue);
    if (plan_->axes.empty() || in.empty()) {
        queue.copy(in, out);
        return;
    }
    for (const detail::AxisFft<T>& axis : plan_->axes) {
        const Data& from = &axis == &plan_->axes.front() ? in : out;
        axis.run(queue, from.template as<detail::Pair<T>>(), out.template as<detail::Pair<T>>(),
                 direction);
    }
}

template class Fft<float>;
template class Fft<double>;

} // namespace kiln::algorithms
