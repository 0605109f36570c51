#pragma once

#include <kiln/device.hpp>

#include <optional>

namespace kiln::algorithms::detail {

/// All that the choice of kernels may depend on. Devices that could share a bundle must have equal
/// Hardware, so it is coarse, and leaves out the number of compute units.
struct Hardware {
    /// The steps in which local memory is counted: that of every NVIDIA GPU, of those since Ampere,
    /// and of the largest since Hopper.
    static constexpr std::array<std::size_t, 3> local_memory_steps{48 << 10U, 99 << 10U,
                                                                   227 << 10U};

    /// The largest step that is at most `bytes`; or `bytes` itself, if it is below them all.
    static std::size_t step_within(std::size_t bytes);

    static Hardware of(const Device& device);
    /// For a target that needs no device, such as "cuda:sm_90" or "host".
    static std::optional<Hardware> of(const Target& target);

    /// Whether work-items can trade values in warps of 32; see warp.h.
    bool has_warps() const { return is_nvidia && max_group >= 256; }
    /// Whether it is an NVIDIA GPU since Ampere, through CUDA.
    bool has_tensor_cores() const { return has_warps() && local_memory >= local_memory_steps[1]; }

    /// For messages.
    std::string name{};
    /// Whether each work-item should run long loops by itself.
    bool is_cpu = false;
    bool is_nvidia = false;
    /// Whether code for sm_90a can be had, and runs.
    bool is_hopper = false;
    bool has_doubles = true;
    bool is_checked = false;
    /// The most work-items in a work-group: a power of two.
    std::size_t max_group = 1024;
    std::size_t local_memory = 0;
};

} // namespace kiln::algorithms::detail
