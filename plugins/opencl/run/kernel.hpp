#pragma once

#include "opencl/compile/entry_point.hpp"
#include "opencl/driver/context.hpp"

#include <kiln/plugin/queue.hpp>

#include <array>
#include <mutex>
#include <vector>

namespace kiln::opencl {

/// A cl_kernel holds its arguments, so two threads can't launch one at the same time. This keeps a
/// few, and a launch takes one that is free.
class Kernel final : public plugin::Kernel {
public:
    Kernel(const Context& context, cl_program program, const EntryPoint& entry);

    void describe(plugin::KernelLimits& limits) const noexcept override;
    /// `queue_number` picks the instance to try first, so that different queues rarely meet.
    plugin::Status enqueue(CommandQueue& queue, std::size_t queue_number,
                           const plugin::Launch& launch) noexcept;

private:
    /// What an argument was last set to. Comparing with this costs less than setting it again.
    struct Setting {
        /// False if it was never set, or is too large to be compared.
        bool valid = false;
        std::size_t size = 0;
        /// A value's bytes, a Memory's id or a sampler's code.
        std::array<std::uint64_t, 2> bits{};

        bool operator==(const Setting&) const = default;
    };

    /// One cl_kernel, made at its first use. Each has cache lines of its own.
    struct alignas(64) Instance {
        std::mutex mutex;
        OwnedKernel handle;
        std::vector<Setting> settings;
    };

    void create_handle(Instance& instance) const;
    Instance& lock_instance(std::size_t queue_number);
    void set_argument(Instance& instance, cl_uint index, const plugin::Argument& argument) const;
    void refuse_wide_range(const plugin::Launch& launch) const;
    void enqueue_parts(CommandQueue& queue, cl_kernel handle, const plugin::Launch& launch) const;

    const Context& context_;
    cl_program program_;
    std::string name_;
    plugin::KernelLimits limits_;
    std::array<Instance, 16> instances_;
};

} // namespace kiln::opencl
