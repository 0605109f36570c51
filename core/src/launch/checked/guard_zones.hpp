// Finds the writes of a kernel that isn't instrumented, if they land just outside its buffers. The
// zones there are filled before the launch, and copied aside after it.
#pragma once

#include "memory/buffer_state.hpp"

namespace kiln::detail {

void launch_between_guards(const QueueState& queue, const KernelState& kernel,
                           const plugin::Launch& launch, std::span<const ArgumentView> arguments);

} // namespace kiln::detail
