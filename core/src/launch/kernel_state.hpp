#pragma once

#include "memory/pool.hpp"
#include "os/plugin_ptr.hpp"

#include <kiln/plugin/kernel.hpp>
#include <kiln/signature.hpp>

#include <atomic>

namespace kiln::detail {

class DeviceState;

struct KernelState {
    KernelState(DeviceState& owner, const Signature& declared,
                std::unique_ptr<plugin::Kernel> loaded);

    DeviceState& device;
    const Signature& signature;
    PluginPtr<plugin::Kernel> kernel;
    plugin::KernelLimits limits;
    /// Unlike its address, this is never used again.
    std::uint64_t id;
    /// See UnfinishedKernels.
    std::atomic<QueueSet>& unfinished_on;
    mutable std::atomic<bool> warned_of_poor_group = false;
};

/// "kernel 'saxpy' (saxpy.cl:3)"
std::string describe_kernel(const Signature& signature);
/// "parameter 3 'y'"
std::string describe_parameter(const Signature& signature, std::size_t index);

} // namespace kiln::detail
