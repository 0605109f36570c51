#pragma once

#include "host/compile/entry_point.hpp"
#include "host/driver/fibers.hpp"

#include <kiln/plugin/kernel.hpp>

#include <memory>

namespace kiln::host {

/// The most work-items of a group, as on a GPU.
inline constexpr std::size_t max_group_items = 1024;
/// The bytes of local memory that a group may have.
inline constexpr std::size_t max_local_memory = std::size_t{1} << 20U;

/// What a queued launch needs of its kernel.
struct KernelCode {
    EntryPoint entry;
    Entry function;
    /// Whether its program may call printf.
    bool prints;
    std::shared_ptr<const void> library;
};

class Kernel final : public plugin::Kernel {
public:
    explicit Kernel(KernelCode code) : code_(std::make_shared<const KernelCode>(std::move(code))) {}

    const std::shared_ptr<const KernelCode>& code() const noexcept { return code_; }

    void describe(plugin::KernelLimits& limits) const noexcept override {
        const EntryPoint& entry = code_->entry;
        limits.max_group_size = entry.max_group_size != 0
                                    ? std::min(entry.max_group_size, max_group_items)
                                    : max_group_items;
        limits.preferred_group_size = std::min<std::size_t>(limits.max_group_size, 256);
        limits.required_group = entry.required_group;
        limits.local_memory = entry.local_memory;
        if (entry.form == EntryPoint::Form::cuda_cpp) {
            limits.group_multiple = 32;
            limits.max_groups = {INT32_MAX, UINT16_MAX, UINT16_MAX};
            limits.takes_shared_memory = true;
        } else {
            limits.group_multiple = 8;
            limits.takes_offset = true;
            limits.takes_partial_groups = entry.takes_partial_groups;
            limits.partial_groups_from = entry.form == EntryPoint::Form::shapeless ? 0 : SIZE_MAX;
        }
    }

private:
    std::shared_ptr<const KernelCode> code_;
};

} // namespace kiln::host
