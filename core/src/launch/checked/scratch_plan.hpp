// Lays out the scratch memory of one launch of an instrumented kernel, as
// compiler/passes/checks/runtime/layout.h describes it.
#pragma once

#include "compiler/passes/checks/protocol.hpp"
#include "memory/buffer_state.hpp"

namespace kiln::detail {

struct ScratchPlan {
    clc::checks::LaunchLayout launch{};
    /// One for each argument. Only those of pointers mean something.
    std::vector<clc::checks::PointerLayout> pointers{};
    /// In bytes.
    std::size_t size = 0;
};

/// It warns of a buffer whose cells there is no room for, and leaves those out.
ScratchPlan plan_scratch(const KernelState& kernel, const plugin::Launch& launch,
                         std::span<const ArgumentView> arguments);

} // namespace kiln::detail
