#include "fft/factoring.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace kiln::algorithms::detail {
namespace {

using Radix = PassLayout::Radix;
using Radices = std::vector<Radix>;

/// The radices that a stage may have, largest first.
constexpr auto butterflies = std::to_array<Radix>(
    {{61, 1}, {59, 1}, {53, 1}, {47, 1}, {43, 1}, {41, 1}, {37, 1}, {31, 1}, {29, 1},
     {23, 1}, {19, 1}, {17, 1}, {4, 4},  {5, 3},  {7, 2},  {13, 1}, {4, 3},  {11, 1},
     {5, 2},  {3, 3},  {4, 2},  {7, 1},  {3, 2},  {5, 1},  {4, 1},  {3, 1},  {2, 1}});
constexpr std::size_t max_stages = 5;
/// Enough for 2^40 elements in groups of one item.
constexpr std::size_t max_passes = 20;
constexpr std::size_t max_pass_length = 16'384;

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

enum class Crowding : std::uint8_t { avoided, allowed };

/// Lays out passes within a device's limits on work-group size and local memory.
class Planner {
public:
    Planner(const Hardware& hardware, std::size_t element_size)
        : hardware_(hardware), element_size_(element_size) {}

    /// One pass of `length` elements, if that fits. Where a pass's elements are not adjacent in
    /// memory, a work-group takes enough neighbouring transforms to read `run` bytes at a time.
    ///
    /// With `crowding`, a work-group may take a whole compute unit. That is slower than several
    /// small ones, but quicker than a further pass.
    std::optional<PassLayout> lay_out(std::size_t length, std::size_t run,
                                      Crowding crowding) const {
        PassLayout pass{.length = length};
        if (length == 1) {
            pass.radices = {{1, 1}};
        } else if (Radices chosen; length <= max_pass_length) {
            search_radices(length, 0, chosen, pass.radices);
        }
        if (pass.radices.empty()) {
            return std::nullopt;
        }
        const bool may_crowd = crowding == Crowding::allowed && hardware_.has_warps();
        const std::size_t first = pass.radices.front().value();
        // The registers of a compute unit hold about 128 KiB of values.
        const std::size_t max_group =
            std::min<std::size_t>(hardware_.max_group, first * element_size_ > 256 ? 256 : 512);
        const std::size_t to_coalesce = std::clamp<std::size_t>(run / element_size_, 1, max_group);
        const std::size_t turns =
            may_crowd ? divide_up(length / first, max_group / to_coalesce) : 1;
        pass.items = divide_up(length / first, turns);
        pass.transforms = std::max(std::min<std::size_t>(max_group, 128) / pass.items, to_coalesce);
        pass.transforms = run != 0 ? std::bit_floor(pass.transforms) : pass.transforms;
        pass.gap = first % 2 == 0 ? 1 : 0;
        pass.pitch = length + (length / first * pass.gap);
        if (run != 0) {
            // Staggers neighbouring transforms, so that their work-items use different banks.
            const std::size_t banks = 128 / element_size_;
            pass.pitch = round_up(pass.pitch, banks) + divide_up(banks, pass.transforms);
        }
        const std::size_t room =
            std::min<std::size_t>(hardware_.local_memory, may_crowd ? SIZE_MAX : 80'000);
        while (pass.transforms >= 2 * to_coalesce &&
               pass.pitch * pass.transforms * element_size_ > room) {
            pass.transforms /= 2;
        }
        const bool fits = pass.group() <= max_group &&
                          (turns == 1 || turns * first * element_size_ <= 256) &&
                          pass.pitch * pass.transforms * element_size_ <= room;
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
                length % part == 0 ? lay_out(part, 64, Crowding::avoided) : std::nullopt;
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
    const Hardware& hardware_;
    std::size_t element_size_;
};

} // namespace

std::size_t max_radix(const Hardware& hardware, std::size_t element_size) {
    // Other compilers than NVIDIA's take too long over large butterflies.
    return !hardware.has_warps() ? 16 : element_size == 8 ? 61 : 31;
}

bool is_smooth(std::size_t length, std::size_t largest) {
    for (const Radix radix : butterflies) {
        while (radix.value() <= largest && length % radix.value() == 0) {
            length /= radix.value();
        }
    }
    return length == 1;
}

std::size_t smooth_from(std::size_t least) {
    return std::min({std::bit_ceil(least), 3 * std::bit_ceil(divide_up(least, 3)),
                     5 * std::bit_ceil(divide_up(least, 5))});
}

std::vector<PassLayout> plan_passes(Axis axis, const Hardware& hardware, std::size_t element_size) {
    const Planner planner(hardware, element_size);
    for (const std::size_t run : {64U, hardware.has_warps() ? 32U : 64U}) {
        if (auto whole =
                planner.lay_out(axis.length, axis.inner > 1 ? run : 0, Crowding::allowed)) {
            return {std::move(*whole)};
        }
    }
    for (std::size_t count = 2; count <= max_passes; ++count) {
        if (std::vector<PassLayout> passes = planner.split(axis.length, count); !passes.empty()) {
            return passes;
        }
    }
    throw DeviceError(ErrorCode::unavailable, "fft: the device's groups are too small for it");
}

} // namespace kiln::algorithms::detail
