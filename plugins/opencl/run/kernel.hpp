#pragma once

#include "opencl/driver/context.hpp"

#include <kiln/plugin/queue.hpp>

#include <array>
#include <mutex>
#include <vector>

namespace kiln::opencl {

/// Follows a kernel's name in its entry if the kernel can't tell one launch from several that cover
/// the same range.
inline constexpr std::string_view splittable_mark = " splittable";

/// A cl_kernel holds its arguments, so two threads can't launch one at the same time. This keeps a
/// few, and a launch takes one that is free.
class Kernel final : public plugin::Kernel {
public:
    Kernel(const Context& context, cl_program program, std::string_view entry);

    void describe(plugin::KernelLimits& limits) const noexcept override;
    /// Threads that give different `lane`s rarely meet.
    plugin::Status enqueue(CommandQueue& queue, std::size_t lane,
                           const plugin::Launch& launch) noexcept;

private:
    /// What an argument was last set to. Setting it again costs more than comparing.
    struct Setting {
        bool valid = false;
        std::size_t size = 0;
        std::array<std::uint64_t, 2> bits{};

        bool operator==(const Setting&) const = default;
    };

    struct alignas(64) Instance {
        std::mutex mutex;
        OwnedKernel handle;
        std::vector<Setting> settings;
    };

    void create_handle(Instance& instance) const;
    Instance& lock_instance(std::size_t lane);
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
