#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace kiln {

/// The kind of processor, as its driver reports it.
enum class DeviceType : std::uint8_t { gpu, cpu, accelerator };

/// What a device can take. Sizes of memory are in bytes.
struct DeviceLimits {
    /// All of its global memory.
    std::size_t memory = 0;
    /// The largest buffer.
    std::size_t max_allocation = 0;
    /// Local (shared) memory per group.
    std::size_t local_memory = 0;
    /// Constant memory, as the driver reports it.
    std::size_t constant_memory = 0;
    /// Its multiprocessors or cores.
    std::size_t compute_units = 0;
    /// The most work-items in a work-group. A kernel's own limit may be lower.
    std::size_t max_group_size = 0;
    /// The most work-items of a work-group in each dimension.
    std::array<std::size_t, 3> max_group_extent{};
    /// A slice that starts at a multiple of this reaches a kernel with no copy.
    std::size_t slice_alignment = 1;
    /// Whether kernels may use `double`.
    bool doubles = false;
    /// The most pixels in each dimension; 0 for a device with no images.
    std::array<std::size_t, 2> max_image_2d{};
    std::array<std::size_t, 3> max_image_3d{};
    /// Whether a buffer is mapped with no copy.
    bool shares_host_memory = false;
};

/// What a device is. `kiln devices --json` prints the same.
struct DeviceInfo {
    /// Selects exactly this device, such as "cuda:0".
    std::string selector{};
    /// The backend's name, such as "cuda".
    std::string backend{};
    /// The name, the vendor and the driver's version, as the driver reports them.
    std::string name{};
    std::string vendor{};
    std::string driver{};
    /// Equal when two backends see the same hardware; empty if the driver gives none.
    std::string uuid{};
    DeviceType type = DeviceType::gpu;
    DeviceLimits limits{};
    /// The extensions and optional features that OpenCL C has on it, by OpenCL's names, sorted:
    /// "cl_khr_fp16", "__opencl_c_generic_address_space".
    std::vector<std::string> features{};
};

} // namespace kiln
