#include "expressions/specialisation.hpp"
#include "fold/accumulator.hpp"
#include "plans/plan_for.hpp"

#include <kiln/algorithms/histogram.hpp>

#include <cmath>
#include <optional>

namespace kiln::algorithms::detail {
namespace {

struct HistogramPlan {
    HistogramPlan(Builder& builder, const Formula& formula) : is_cpu(builder.hardware().is_cpu) {
        const std::size_t group = is_cpu ? 1 : builder.group(512);
        const std::size_t pack = is_cpu ? 1 : pack_for(formula.widest_input());
        const std::size_t rows = is_cpu ? 1 : std::clamp<std::size_t>(16 / pack, 1, 4);
        Specialisation text(builder, pack);
        text.set_formula(formula);
        text.define("GROUP", number(group));
        text.define("ROWS", number(rows));
        text.define("IS_FLOATING", formula.result.type.kind >= TypeKind::float16);
        if (formula.result.type.size == 1) {
            copies = builder.hardware().has_warps() ? 32 : 1;
        }
        text.define("COPIES", number(copies));
        const Program program = text.build("histogram.cl");
        locally = Builder::kernel(program, "count_locally", group);
        globally = Builder::kernel(program, "count_globally", group);
        tile = group * pack * rows;
    }

    bool is_cpu;
    GroupKernel locally;
    GroupKernel globally;
    std::size_t tile = 0;
    /// For bytes; see histogram.cl.
    std::size_t copies = 0;
};

/// Each gives histogram.cl's Binning, or nothing if no element can lie in the range.
template <std::floating_point Edge>
std::optional<Argument> binning_for(Type /*element*/, std::size_t bins, Edge low, Edge high) {
    const Edge scale = static_cast<Edge>(bins) / (high - low);
    if (!(low < high) || !std::isfinite(high - low) || !std::isfinite(scale)) {
        refuse("histogram", "'low' must be below 'high', by a finite amount that bins can share");
    }
    return std::array{low, high, scale};
}

template <std::integral Edge>
std::optional<Argument> binning_for(Type element, std::size_t bins, Edge low, Edge high) {
    if (low >= high) {
        refuse("histogram", "'low' must be below 'high'");
    }
    const bool is_signed = element.kind == integer_kind(element.size, /*is_signed=*/true);
    const auto greatest = static_cast<Edge>(UINT64_MAX >> (64 - (8 * element.size) + is_signed));
    const Edge first = std::max<Edge>(low, is_signed ? ~greatest : 0);
    const Edge last = std::min<Edge>(high - 1, greatest);
    if (first > last) {
        return std::nullopt;
    }
    const std::uint64_t range = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const bool is_wide = range > std::uint64_t{1} << 32U;
    // A long division, 64 bits at a time, whose last step rounds up.
    std::uint64_t rest = bins % range;
    const auto next_word = [&] {
        std::uint64_t quotient = 0;
        for (int bit = 0; bit < 64; ++bit) {
            const bool fits = rest >= range - rest;
            rest = fits ? rest - (range - rest) : rest * 2;
            quotient = (quotient * 2) + (fits ? 1 : 0);
        }
        return quotient;
    };
    std::uint64_t fraction = next_word();
    fraction += !is_wide && rest != 0 ? 1 : 0;
    std::uint64_t more_fraction = next_word();
    more_fraction += rest != 0 ? 1 : 0;
    const auto word = [](auto value) { return static_cast<std::uint64_t>(value); };
    return std::array{word(low),      word(first),         word(last),   word(bins / range),
                      word(fraction), word(more_fraction), word(is_wide)};
}

} // namespace

template <class Edge>
void histogram(const QueueOrGraph& queue, const Elements& in, const Elements& counts, Edge low,
               Edge high) {
    const std::size_t bins = counts.size();
    if (bins > INT32_MAX) {
        refuse("histogram", "there must be fewer than 2^31 bins");
    }
    require_range("histogram", "counts", counts, in.size());
    const std::optional<Argument> binning = binning_for(in.element.type, bins, low, high);
    const Converted input("histogram", in, accumulator_for(in.element));
    const auto plan = plan_for<HistogramPlan>(queue.device(), input.formula());

    const DeviceLimits& limits = queue.device().limits();
    const std::size_t counters = plan->copies != 0 ? 256 * (plan->copies + 1) : bins;
    const std::size_t fitting = limits.local_memory / ((4 * counters) + 1024);
    // Clearing and adding up its own counts must not be most of what a work-group does.
    const bool is_local = plan->copies != 0 || (fitting != 0 && 4 * bins <= in.size());
    const std::size_t least_part =
        std::max(plan->is_cpu ? 16'384 : plan->tile, is_local ? counters : 0);
    const std::size_t at_once = is_local ? std::min<std::size_t>(fitting, 4) : 4;
    // A work-group counts in 32 bits.
    const std::size_t most_groups = std::max(at_once * limits.compute_units, in.size() >> 30U);
    const std::size_t part =
        round_up(std::max(least_part, divide_up(in.size(), most_groups)), plan->tile);

    const auto turn = take_turn(queue);
    const auto words = counts.bytes.as<std::uint32_t>();
    std::vector<Argument> arguments{in.size(),
                                    part,
                                    binning.value_or(0),
                                    words,
                                    bins,
                                    counts.element.type.size / 4,
                                    local<std::uint32_t>(is_local ? counters : 0)};
    input.formula().add_arguments(
        arguments, [&](const Bytes& values) { return apart_from(queue, values, counts.bytes); });
    queue.fill(words, 0);
    if (binning && bins != 0) {
        (is_local ? plan->locally : plan->globally)
            .launch(queue, divide_up(in.size(), part), arguments);
    }
}

template void histogram(const QueueOrGraph&, const Elements&, const Elements&, float, float);
template void histogram(const QueueOrGraph&, const Elements&, const Elements&, double, double);
template void histogram(const QueueOrGraph&, const Elements&, const Elements&, std::int64_t,
                        std::int64_t);
template void histogram(const QueueOrGraph&, const Elements&, const Elements&, std::uint64_t,
                        std::uint64_t);

} // namespace kiln::algorithms::detail
