#include "fft/factoring.hpp"

#include "building_blocks/library_program.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace kiln::algorithms::detail {
namespace {

using Radix = PassLayout::Radix;
using Radices = std::vector<Radix>;

/// The radices that a stage may have, largest first.
constexpr auto butterflies = std::to_array<Radix>({{4, 4},
                                                   {5, 3},
                                                   {7, 2},
                                                   {13, 1},
                                                   {4, 3},
                                                   {11, 1},
                                                   {5, 2},
                                                   {3, 3},
                                                   {4, 2},
                                                   {7, 1},
                                                   {3, 2},
                                                   {5, 1},
                                                   {4, 1},
                                                   {3, 1},
                                                   {2, 1}});
constexpr std::size_t max_stages = 5;
/// Enough for 2^40 elements in groups of one item.
constexpr std::size_t max_passes = 20;
constexpr std::size_t max_pass_length = 8192;

/// Ranks ways to factor a pass. Each stage costs 2, plus the values that a work-item holds in it
/// relative to the first stage. The last term breaks ties in favour of large radices.
double cost_of(const Radices& radices) {
    const std::size_t largest = radices.front().value();
    double cost = 0;
    for (const Radix radix : radices) {
        const auto held = static_cast<double>(round_up(largest, radix.value()));
        const double tie_break = 0.01 / static_cast<double>(radix.value());
        cost += 2 + (held / static_cast<double>(largest)) + tie_break;
    }
    return cost;
}

/// Extends `chosen` by every factoring of `rest` into radices from `butterflies[first_choice]` on,
/// and keeps the cheapest in `best`.
void search_radices(std::size_t rest, std::size_t first_choice, Radices& chosen, Radices& best) {
    if (rest == 1 && (best.empty() || cost_of(chosen) < cost_of(best))) {
        best = chosen;
    }
    for (std::size_t choice = first_choice;
         choice < butterflies.size() && chosen.size() < max_stages; ++choice) {
        if (const Radix radix = butterflies.at(choice); rest % radix.value() == 0) {
            chosen.push_back(radix);
            search_radices(rest / radix.value(), choice, chosen, best);
            chosen.pop_back();
        }
    }
}

/// Lays out passes within a device's limits on work-group size and local memory.
class Planner {
public:
    Planner(const DeviceLimits& limits, GroupLimit group_limit, std::size_t element_size)
        : max_group_(group_limit.at_most(512)),
          max_elements_(std::min<std::size_t>(limits.local_memory, 80'000) / element_size),
          element_size_(element_size) {}

    /// One pass of `length` elements, if that fits. A pass whose elements are not adjacent in
    /// memory is strided: a work-group then takes enough neighbouring transforms to coalesce its
    /// accesses.
    std::optional<PassLayout> lay_out(std::size_t length, bool is_strided) const {
        PassLayout pass{.length = length};
        if (Radices chosen; length <= max_pass_length) {
            search_radices(length, 0, chosen, pass.radices);
        }
        if (pass.radices.empty()) {
            return std::nullopt;
        }
        const std::size_t first = pass.radices.front().value();
        pass.items = length / first;
        const std::size_t to_fill_group = std::min<std::size_t>(max_group_, 128) / pass.items;
        const std::size_t to_coalesce = is_strided ? std::min(64 / element_size_, max_group_) : 1;
        pass.transforms = std::max(to_fill_group, to_coalesce);
        pass.transforms = is_strided ? std::bit_floor(pass.transforms) : pass.transforms;
        if (pass.radices.size() > 1) {
            pass.gap = first % 2 == 0 ? 1 : 0;
            pass.pitch = length + (pass.items * pass.gap);
            if (is_strided) {
                // Staggers neighbouring transforms, so that their work-items use different banks.
                const std::size_t banks = 128 / element_size_;
                pass.pitch = round_up(pass.pitch, banks) + divide_up(banks, pass.transforms);
            }
        }
        const bool fits =
            pass.group() <= max_group_ && pass.pitch * pass.transforms <= max_elements_;
        return fits ? std::optional(pass) : std::nullopt;
    }

    /// Factors `length` into exactly `count` strided passes of lengths as equal as possible. Empty
    /// if there is no such factoring.
    std::vector<PassLayout> split(std::size_t length, std::size_t count) const {
        const auto even = static_cast<std::size_t>(
            std::pow(static_cast<double>(length), 1 / static_cast<double>(count)));
        for (std::size_t part = count == 1 ? length : std::max<std::size_t>(even, 2);
             part <= std::min(length, max_pass_length); ++part) {
            const std::optional<PassLayout> pass =
                length % part == 0 ? lay_out(part, /*is_strided=*/true) : std::nullopt;
            std::vector<PassLayout> passes =
                pass && count > 1 ? split(length / part, count - 1) : std::vector<PassLayout>();
            if (pass && passes.size() == count - 1) {
                passes.push_back(*pass);
                return passes;
            }
        }
        return {};
    }

private:
    std::size_t max_group_;
    std::size_t max_elements_;
    std::size_t element_size_;
};

} // namespace

bool is_smooth(std::size_t length) {
    for (const Radix radix : butterflies) {
        while (length % radix.value() == 0) {
            length /= radix.value();
        }
    }
    return length == 1;
}

std::size_t smooth_from(std::size_t least) {
    return std::min({std::bit_ceil(least), 3 * std::bit_ceil(divide_up(least, 3)),
                     5 * std::bit_ceil(divide_up(least, 5))});
}

std::vector<PassLayout> plan_passes(Axis axis, const DeviceLimits& limits, GroupLimit group_limit,
                                    std::size_t element_size) {
    const Planner planner(limits, group_limit, element_size);
    if (std::optional<PassLayout> whole = planner.lay_out(axis.length, axis.inner > 1)) {
        return {std::move(*whole)};
    }
    for (std::size_t count = 2; count <= max_passes; ++count) {
        if (std::vector<PassLayout> passes = planner.split(axis.length, count); !passes.empty()) {
            return passes;
        }
    }
    throw DeviceError(ErrorCode::unavailable, "fft: the device's groups are too small for it");
}

} // namespace kiln::algorithms::detail
