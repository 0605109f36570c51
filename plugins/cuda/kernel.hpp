#pragma once

#include "cuda/context.hpp"
#include "cuda/entry_point.hpp"

#include <kiln/plugin/queue.hpp>

namespace kiln::cuda {

class Kernel final : public plugin::Kernel {
public:
    /// The context must be current.
    Kernel(const Context& context, CUmodule module, EntryPoint entry);

    void describe(plugin::KernelLimits& limits) const noexcept override;
    plugin::Status launch(CUstream stream, const plugin::Launch& launch) const noexcept;

private:
    void pack(const plugin::Launch& launch, std::byte* block) const;
    CUresult submit(CUstream stream, const plugin::Launch& launch, std::byte* block) const;

    const Context& context_;
    EntryPoint entry_;
    CUfunction function_ = nullptr;
    plugin::KernelLimits limits_;
};

} // namespace kiln::cuda
