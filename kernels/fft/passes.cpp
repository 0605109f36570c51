#include "fft/passes.hpp"

namespace kiln::algorithms::detail {
namespace {

/// The `period` roots of unity, as the text of an array's initialiser.
template <class T> std::string list_roots(std::size_t period) {
    std::string list;
    for (std::size_t step = 0; step < period; ++step) {
        for (const T part : root_of_unity<T>(step, period).lanes) {
            list += Define(part).text() + ", ";
        }
    }
    return list;
}

/// Appends a stage's twiddle factors, in rows of `span`. The rows have the powers 1 to `low` - 1 of
/// each butterfly's root, and then the multiples of `low`. The kernel multiplies two for the rest.
template <class T>
void add_twiddles(std::vector<Pair<T>>& table, PassLayout::Radix radix, std::size_t span) {
    for (std::size_t power = 1; power < radix.value(); power += power < radix.low ? 1 : radix.low) {
        for (std::size_t butterfly = 0; butterfly < span; ++butterfly) {
            table.push_back(root_of_unity<T>(power * butterfly, span * radix.value()));
        }
    }
}

} // namespace

template <Real T>
FftPasses<T>::FftPasses(Builder& builder, Axis axis, FftEnd<T> in, FftEnd<T> out, Tables tables)
    : axis_(axis), in_(std::move(in)), out_(std::move(out)), tables_(std::move(tables)) {
    std::size_t finished = 1;
    for (const PassLayout& layout : plan_passes(axis_, builder.hardware(), sizeof(Pair<T>))) {
        passes_.push_back(build_pass(builder, layout, finished));
        finished *= layout.length;
    }
}

template <Real T>
auto FftPasses<T>::build_pass(Builder& builder, PassLayout layout, std::size_t finished) const
    -> Pass {
    const auto [length, inner] = axis_;
    const bool is_first = finished == 1;
    const bool is_last = finished * layout.length == length;
    const FftEnd<T> in = is_first ? in_ : FftEnd<T>{length};
    const FftEnd<T> out = is_last ? out_ : FftEnd<T>{finished * layout.length};
    const auto scatters = [&](const FftEnd<T>& end) {
        return is_first && is_last && axis_.inner == 1 && !builder.hardware().is_cpu &&
               layout.items * end.element_size() < 64;
    };
    const bool copies_in = scatters(in);
    const bool copies_out = scatters(out) || out.form == FftForm::packed;
    if (layout.radices.size() == 1 && !copies_in && !copies_out) {
        layout.pitch = 0;
    }
    Defines defines{{"REAL", builder.type_name(type_of<T>)},
                    {"LENGTH", number(layout.length)},
                    {"STAGES", number(layout.radices.size())},
                    {"ITEMS", number(layout.items)},
                    {"TRANSFORMS", number(layout.transforms)},
                    {"GAP", number(layout.gap)},
                    {"PITCH", number(layout.pitch)},
                    {"INNER", inner},
                    {"IN_STRIDE", length / layout.length * inner},
                    {"OUT_STRIDE", finished * inner},
                    {"IN_LENGTH", in.length},
                    {"OUT_LENGTH", out.form == FftForm::half ? out.stored() : out.length},
                    {"IN_BLOCK", in.stored() * inner},
                    {"OUT_BLOCK", out.stored() * inner},
                    {"IN_FORM", static_cast<int>(in.form)},
                    {"OUT_FORM", static_cast<int>(out.form)},
                    {"HAS_IN_FACTORS", in.factors.has_value()},
                    {"HAS_OUT_FACTORS", out.factors.has_value()},
                    {"COPIES_IN", copies_in},
                    {"COPIES_OUT", copies_out},
                    {"CONVOLVES", tables_.filter.has_value()}};
    std::vector<Pair<T>> twiddles;
    std::size_t span = 1;
    for (std::size_t stage = 0; stage < layout.radices.size(); ++stage) {
        const PassLayout::Radix radix = layout.radices[stage];
        const std::string own = std::to_string(stage);
        defines.insert({{"HIGH_" + own, number(radix.high)},
                        {"LOW_" + own, number(radix.low)},
                        {"SPAN_" + own, number(span)},
                        {"ROOTS_" + own, list_roots<T>(radix.value())},
                        {"TWIDDLES_" + own, number(twiddles.size())}});
        if (stage != 0) {
            add_twiddles(twiddles, radix, span);
        }
        span *= radix.value();
    }
    const GroupKernel kernel =
        Builder::kernel(builder.build("fft.cl", defines), "fft", layout.group());
    return {std::move(layout), kernel, builder.upload(twiddles)};
}

template <Real T>
void FftPasses<T>::run(const QueueOrGraph& queue, const Bytes& in, const Bytes& out, T in_sign,
                       Pair<T> out_scale) const {
    const std::size_t count = in.size() / (in_.stored() * in_.element_size()) * axis_.length;
    const std::size_t bytes = count * sizeof(Pair<T>);
    const Pairs<T> none;
    const auto table = [&](const std::optional<Pairs<T>>& own) -> const Pairs<T>& {
        return own ? *own : none;
    };
    Bytes from = in;
    for (const Pass& pass : passes_) {
        const PassLayout& layout = pass.layout;
        // The last pass can work in place, so the one before it may already write to `out`.
        const auto remaining = &passes_.back() - &pass;
        const bool can_use_out = out_.form == FftForm::complex && out.size() == bytes &&
                                 from.overlap(out) == Overlap::none &&
                                 out.is_aligned(queue.device().limits().slice_alignment);
        const bool writes_out = remaining == 0 || (remaining == 1 && can_use_out);
        const Bytes to = writes_out ? out : queue.allocate<std::byte>(bytes);
        const std::size_t transforms = count / layout.length;
        pass.kernel.launch(queue, divide_up(transforms, layout.transforms), from, to, pass.twiddles,
                           table(in_.factors), table(out_.factors), table(tables_.filter),
                           tables_.twists, local<Pair<T>>(layout.pitch * layout.transforms),
                           &pass == &passes_.front() ? in_sign : 1,
                           remaining == 0 ? out_scale : Pair<T>{1, 1}, transforms);
        from = to;
    }
}

template class FftPasses<float>;
template class FftPasses<double>;

} // namespace kiln::algorithms::detail
