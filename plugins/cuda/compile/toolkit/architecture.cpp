#include "cuda/compile/toolkit/architecture.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "cuda/compile/toolkit/toolkit.hpp"

#include <kiln/plugin/status.hpp>

#include <fmt/format.h>

namespace kiln::cuda {

Architecture Architecture::parse(std::string_view name) {
    std::string_view rest = name;
    const bool is_virtual = base::take_prefix(rest, "compute_");
    const bool has_prefix = is_virtual || base::take_prefix(rest, "sm_");
    const auto number = has_prefix ? base::take_number(rest) : std::nullopt;
    if (!number || *number > 9999 || !base::is_one_of(rest, {"", "a", "f"})) {
        plugin::fail(
            ErrorCode::invalid_config,
            fmt::format("'{}' is not an architecture; write one such as sm_90 or compute_80",
                        name));
    }
    return {
        .number = static_cast<int>(*number), .suffix = std::string(rest), .is_virtual = is_virtual};
}

std::string Architecture::name() const {
    return fmt::format("{}_{}{}", is_virtual ? "compute" : "sm", number, suffix);
}

unsigned Architecture::rank_on(int gpu) const {
    const bool runs_on_later_generations = is_virtual && suffix.empty();
    const bool fits_generation = runs_on_later_generations || number / 10 == gpu / 10;
    const bool fits_chip = suffix == "a" ? number == gpu : number <= gpu;
    if (!fits_generation || !fits_chip) {
        return 0;
    }
    // Any CUBIN beats PTX, which the driver has to compile. Next the newer wins, then a suffix.
    const unsigned rank_of_form = is_virtual ? 1U : 100'000U;
    return rank_of_form + (2 * static_cast<unsigned>(number)) + (suffix.empty() ? 0 : 1);
}

Architecture choose_architecture(const Architecture& wanted, std::span<const int> known,
                                 int toolkit_version, std::optional<int> driver_version) {
    const auto above = std::ranges::upper_bound(known, wanted.number);
    const int nearest = above == known.begin() ? 0 : *(above - 1);
    if (nearest != 0 && nearest == wanted.number) {
        return wanted;
    }
    if (nearest != 0 && driver_version) {
        // PTX runs on any later GPU, but not on a driver that is older than its toolkit.
        if (toolkit_version <= *driver_version) {
            return {.number = nearest, .is_virtual = true};
        }
        // A CUBIN runs on the later GPUs of its generation.
        if (nearest / 10 == wanted.number / 10) {
            return {.number = nearest};
        }
    }
    plugin::fail(driver_version ? ErrorCode::unavailable : ErrorCode::invalid_config,
                 fmt::format("CUDA {} can't compile for {}{}; it knows sm_{}",
                             version_text(toolkit_version), wanted.name(),
                             driver_version
                                 ? " with a driver for CUDA " + version_text(*driver_version)
                                 : "",
                             fmt::join(known, ", sm_")));
}

} // namespace kiln::cuda
