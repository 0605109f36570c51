#include "fft/axis_fft.hpp"

namespace kiln::algorithms::detail {
namespace {

constexpr std::size_t largest_quick_radix = 23;
constexpr std::size_t little_data = std::size_t{2} << 20U;

/// A real row of even length is transformed as half as many complex numbers.
bool is_packed(Axis axis, FftKind kind) {
    return kind != FftKind::complex && axis.inner == 1 && axis.length % 2 == 0 && axis.length > 2;
}

} // namespace

template <Real T>
AxisFft<T>::AxisFft(Builder& builder, Axis axis, FftKind kind, std::size_t largest_radix)
    : kind_(kind), full_length_(axis.length),
      length_(axis.length / (is_packed(axis, kind) ? 2 : 1)),
      padded_(is_smooth(length_, largest_radix) ? length_ : smooth_from((2 * length_) - 1)) {
    const Axis padded{padded_, axis.inner};
    FftEnd<T> in{length_};
    FftEnd<T> out{length_};
    if (is_packed(axis, kind)) {
        std::vector<Pair<T>> twists(length_);
        for (std::size_t index = 0; index < length_; ++index) {
            twists[index] = root_of_unity<T>(index, full_length_);
        }
        twists_ = builder.upload(twists);
        if (kind == FftKind::to_real) {
            in.form = FftForm::packed;
        } else if (plan_passes(padded, builder.hardware(), sizeof(Pair<T>)).size() == 1) {
            out.form = FftForm::packed;
        } else {
            unpack_ = Builder::kernel(
                builder.build("fft_unpack.cl", {{"REAL", builder.type_name(type_of<T>)}}),
                "unpack_spectra", builder.group(256));
        }
    } else if (kind != FftKind::complex) {
        in.form = kind == FftKind::from_real ? FftForm::real : FftForm::half;
        out.form = kind == FftKind::from_real ? FftForm::half : FftForm::real;
    }
    in_bytes_ = in.stored() * in.element_size();
    if (padded_ == length_) {
        there_.emplace(builder, padded, in, out, typename FftPasses<T>::Tables{twists_});
        if (!is_smooth(length_, largest_quick_radix) && length_ <= 1024) {
            for_little_data_ = std::make_unique<AxisFft>(builder, axis, kind, largest_quick_radix);
        }
    } else {
        plan_convolution(builder, padded, in, out);
    }
}

template <Real T>
void AxisFft<T>::plan_convolution(Builder& builder, Axis padded, FftEnd<T> in, FftEnd<T> out) {
    std::vector<Pair<T>> chirp(length_);
    std::vector<Pair<T>> conjugates(padded_);
    for (std::size_t index = 0, square = 0; index < length_; ++index) {
        chirp[index] = root_of_unity<T>(square, 2 * length_);
        const Pair<T> conjugate{chirp[index][0], -chirp[index][1]};
        conjugates[index] = conjugate;
        conjugates[(padded_ - index) % padded_] = conjugate;
        // The next index's square, modulo the chirp's period so that it can't overflow.
        square = (square + (2 * index) + 1) % (2 * length_);
    }
    in.factors = builder.upload(chirp);
    const Pairs<T> filter = builder.upload(conjugates);
    conjugates.resize(length_);
    out.factors = builder.upload(conjugates);
    const FftPasses<T> to_spectrum(builder, {padded_, 1}, {padded_}, {padded_});
    if (builder.device()) {
        const Queue queue = builder.device().queue();
        to_spectrum.run(queue, bytes_of(filter), bytes_of(filter), 1, {1, 1});
        // Any queue may use it from now on.
        queue.finish();
    }

    using Tables = typename FftPasses<T>::Tables;
    if (plan_passes(padded, builder.hardware(), sizeof(Pair<T>)).size() == 1) {
        there_.emplace(builder, padded, in, out, Tables{twists_, filter});
    } else {
        there_.emplace(builder, padded, in, FftEnd<T>{padded_, FftForm::complex, filter},
                       Tables{twists_});
        back_.emplace(builder, padded, FftEnd<T>{padded_}, out);
    }
}

template <Real T>
void AxisFft<T>::run(const QueueOrGraph& queue, const Bytes& in, const Bytes& out,
                     Direction direction) const {
    if (for_little_data_ && in.size() <= little_data) {
        for_little_data_->run(queue, in, out, direction);
        return;
    }
    if (!unpack_) {
        const bool can_work_in_place = kind_ == FftKind::complex;
        run_passes(queue,
                   back_               ? in
                   : can_work_in_place ? same_or_apart(queue, in, out)
                                       : apart_from(queue, in, out),
                   out, direction);
        return;
    }
    const Bytes packed = queue.allocate<std::byte>(in.size());
    run_passes(queue, in, packed, direction);
    const std::size_t pairs = in.size() / in_bytes_ * ((length_ / 2) + 1);
    unpack_->launch(queue, divide_up(pairs, unpack_->group), packed.as<Pair<T>>(),
                    out.as<Pair<T>>(), twists_, length_, pairs);
}

template <Real T>
void AxisFft<T>::run_passes(const QueueOrGraph& queue, const Bytes& in, const Bytes& out,
                            Direction direction) const {
    const bool convolves = padded_ != length_;
    const T sign = direction == Direction::forward ? 1 : -1;
    const double divisor = static_cast<double>(direction == Direction::forward ? 1 : full_length_) *
                           static_cast<double>(convolves ? padded_ : 1);
    const auto scale = static_cast<T>(1 / divisor);
    const Pair<T> out_scale{scale, (convolves ? -sign : sign) * scale};
    if (!back_) {
        there_->run(queue, in, out, sign, out_scale);
        return;
    }
    const Bytes between = bytes_of(queue.allocate<Pair<T>>(in.size() / in_bytes_ * padded_));
    there_->run(queue, in, between, sign, {1, -1});
    back_->run(queue, between, out, 1, out_scale);
}

template class AxisFft<float>;
template class AxisFft<double>;

} // namespace kiln::algorithms::detail
