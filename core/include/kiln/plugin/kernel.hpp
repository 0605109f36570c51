#pragma once

#include <kiln/plugin/interface.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace kiln::plugin {

/// What the core checks a launch against, and picks a local size by.
struct KernelLimits {
    std::size_t struct_size = sizeof(KernelLimits);
    std::size_t max_group_size = 1;
    /// The core picks groups up to this size, in multiples of `group_multiple` where it can.
    std::size_t preferred_group_size = 1;
    std::size_t group_multiple = 1;
    /// All zero unless the kernel demands one size.
    std::array<std::size_t, 3> required_group{};
    /// The most work-groups of one launch in each dimension.
    std::array<std::size_t, 3> max_groups{SIZE_MAX, SIZE_MAX, SIZE_MAX};
    /// The bytes of local memory that the kernel itself declares.
    std::size_t local_memory = 0;
    /// Whether a launch may have an `offset`, and `shared_memory`.
    bool takes_offset = false;
    bool takes_shared_memory = false;
    /// For a range of at least this many work-items, the core may pick a work-group size that
    /// doesn't divide it, and the plugin must run no work-item beyond the range. Set it only for a
    /// kernel that can't observe its work-group.
    std::size_t partial_groups_from = SIZE_MAX;
    /// The registers that one work-item takes; 0 if unknown.
    std::size_t registers = 0;
    /// Since 1.1: whether the application's own local size need not divide the range, as in OpenCL
    /// C 2.0. The last group in each dimension is then smaller.
    bool takes_partial_groups = false;
};

/// An entry point of a program. Several queues may launch it at the same time.
class Kernel : public Interface {
public:
    /// Fills in `limits`.
    virtual void describe(KernelLimits& limits) const noexcept = 0;
};

} // namespace kiln::plugin
