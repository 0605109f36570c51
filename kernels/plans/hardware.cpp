#include "plans/hardware.hpp"

#include <kiln/error.hpp>
#include <kiln/runtime.hpp>

#include <algorithm>
#include <bit>

namespace kiln::algorithms::detail {

namespace {

/// Mesa's llvmpipe runs work-items side by side, and silently ends a work-item's loops after 65,535
/// turns in all.
bool runs_like_gpu(const Device& device) { return device.name().starts_with("llvmpipe"); }

/// With no compiler to ask, a GPU that could be one is taken for one. A bundle then decides.
bool is_hopper_gpu(const Device& device) try {
    return device.limits().local_memory >= Hardware::local_memory_steps.back() &&
           device.type() == DeviceType::gpu && device.target().name() == "cuda:sm_90";
} catch (const DeviceError&) {
    return true;
}

} // namespace

std::size_t Hardware::step_within(std::size_t bytes) {
    const auto above = std::ranges::upper_bound(local_memory_steps, bytes);
    return above == local_memory_steps.begin() ? bytes : *(above - 1);
}

Hardware Hardware::of(const Device& device) {
    const DeviceLimits& limits = device.limits();
    const std::size_t group =
        std::min({limits.max_group_size, limits.max_group_extent[0], std::size_t{1024}});
    return {.name = device.selector(),
            .is_cpu = device.type() == DeviceType::cpu && !runs_like_gpu(device),
            .is_nvidia = device.info().vendor.starts_with("NVIDIA"),
            .is_hopper = is_hopper_gpu(device),
            .has_doubles = limits.doubles,
            .is_checked = device.runtime().config().check.any(),
            .max_group = std::bit_floor(group),
            .local_memory = step_within(limits.local_memory)};
}

std::optional<Hardware> Hardware::of(const Target& target) {
    const std::string& name = target.name();
    if (name.starts_with("host:")) {
        return Hardware{.name = name, .is_cpu = true, .local_memory = local_memory_steps[2]};
    }
    if (name.starts_with("cuda:")) {
        const int architecture = std::stoi(name.substr(name.find('_') + 1));
        const bool is_large = architecture >= 90 && architecture < 120;
        const std::size_t step = is_large ? 2 : architecture >= 80 ? 1 : 0;
        return Hardware{.name = name,
                        .is_nvidia = true,
                        .is_hopper = name.starts_with("cuda:sm_90"),
                        .local_memory = local_memory_steps.at(step)};
    }
    return std::nullopt;
}

} // namespace kiln::algorithms::detail
