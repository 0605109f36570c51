#include "fft/passes.hpp"

#include "building_blocks/library_program.hpp"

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
FftPasses<T>::FftPasses(const Device& device, Axis axis, End in, End out)
    : axis_(axis), in_(std::move(in)), out_(std::move(out)) {
    GroupLimit limit(device);
    while (!build_passes(device, limit)) {
        passes_.clear();
    }
}

template <Real T> bool FftPasses<T>::build_passes(const Device& device, GroupLimit& limit) {
    std::size_t finished = 1;
    for (const PassLayout& layout : plan_passes(axis_, device.limits(), limit, sizeof(Pair<T>))) {
        passes_.push_back(build_pass(device, layout, finished));
        if (!limit.admits(passes_.back().kernel, layout.group())) {
            return false;
        }
        finished *= layout.length;
    }
    return true;
}

template <Real T>
auto FftPasses<T>::build_pass(const Device& device, PassLayout layout, std::size_t finished) const
    -> Pass {
    const auto [length, inner] = axis_;
    const bool is_first = finished == 1;
    const bool is_last = finished * layout.length == length;
    Defines defines{{"REAL", type_name(device, type_of<T>)},
                    {"LENGTH", number(layout.length)},
                    {"STAGES", number(layout.radices.size())},
                    {"ITEMS", number(layout.items)},
                    {"TRANSFORMS", number(layout.transforms)},
                    {"GAP", number(layout.gap)},
                    {"PITCH", number(layout.pitch)},
                    {"INNER", inner},
                    {"IN_STRIDE", length / layout.length * inner},
                    {"OUT_STRIDE", finished * inner},
                    {"IN_BLOCK", (is_first ? in_.length : length) * inner},
                    {"OUT_BLOCK", (is_last ? out_.length : finished * layout.length) * inner},
                    {"HAS_IN_FACTORS", is_first && !in_.factors.empty()},
                    {"HAS_OUT_FACTORS", is_last && !out_.factors.empty()}};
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
    return {std::move(layout), build_library(device, "fft.cl", defines).kernel("fft"),
            device.queue().upload(twiddles)};
}

template <Real T>
void FftPasses<T>::run(const Queue& queue, const Pairs<T>& in, const Pairs<T>& out, T in_sign,
                       Pair<T> out_scale) const {
    const std::size_t count = in.size() / in_.length * axis_.length;
    Pairs<T> from = in;
    for (const Pass& pass : passes_) {
        const PassLayout& layout = pass.layout;
        // The last pass can work in place, so the one before it may already write to `out`.
        const auto remaining = &passes_.back() - &pass;
        const bool can_use_out = out.size() == count && from.overlap(out) == Overlap::none &&
                                 out.is_aligned(queue.device().limits().slice_alignment);
        const bool writes_out = remaining == 0 || (remaining == 1 && can_use_out);
        const Pairs<T> to = writes_out ? out : queue.allocate<Pair<T>>(count);
        const std::size_t transforms = count / layout.length;
        const std::size_t group = layout.group();
        queue.launch(pass.kernel,
                     {.global = divide_up(transforms, layout.transforms) * group, .local = group},
                     from, to, pass.twiddles, in_.factors, out_.factors,
                     local<Pair<T>>(layout.pitch * layout.transforms),
                     &pass == &passes_.front() ? in_sign : 1,
                     remaining == 0 ? out_scale : Pair<T>{1, 1}, transforms);
        from = to;
    }
}

template class FftPasses<float>;
template class FftPasses<double>;

} // namespace kiln::algorithms::detail
