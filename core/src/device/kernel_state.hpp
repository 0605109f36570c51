#pragma once

#include "compiler/passes/checks/table.hpp"
#include "device/pool.hpp"
#include "handles/plugin_ptr.hpp"

#include <kiln/plugin/kernel.hpp>
#include <kiln/signature.hpp>

#include <atomic>

namespace kiln::detail {

class DeviceState;

/// What a kiln::Kernel refers to. It belongs to its LoadedProgram.
struct KernelState {
    KernelState(DeviceState& owner, const Signature& declared,
                std::unique_ptr<plugin::Kernel> loaded,
                std::shared_ptr<const clc::checks::Table> table);

    DeviceState& device;
    const Signature& signature;
    PluginPtr<plugin::Kernel> kernel;
    plugin::KernelLimits limits;
    /// Unlike its address, this is never used again.
    std::uint64_t id;
    /// See UnfinishedKernels.
    std::atomic<QueueSet>& unfinished_on;
    mutable std::atomic<bool> warned_of_poor_group = false;
    mutable std::atomic<bool> warned_of_local_memory = false;

    /// Whether its device has a Checker.
    bool is_in_checked_run;
    /// See ProgramMetadata. It may be null.
    std::shared_ptr<const clc::checks::Table> check_table;
    /// Null unless it is instrumented.
    const clc::checks::CheckedKernel* checked = nullptr;
    mutable std::atomic<bool> warned_of_large_buffer = false;
};

/// "kernel 'saxpy' (saxpy.cl:3)"
std::string describe_kernel(const Signature& signature);
/// "parameter 3 'y'"
std::string describe_parameter(const Signature& signature, std::size_t index);

} // namespace kiln::detail
