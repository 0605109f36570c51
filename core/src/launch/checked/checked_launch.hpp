// A launch in a checked run. An instrumented kernel gets its hidden arguments, and leaves a report.
// Any other kernel is only watched from outside, through the guard zones of its buffers.
#pragma once

#include "device/queue_state.hpp"

#include <kiln/argument.hpp>

namespace kiln::detail {

/// `launch` has the bound form of `arguments`. The caller holds the turn.
void launch_checked(const QueueState& queue, const KernelState& kernel,
                    const plugin::Launch& launch, std::span<const ArgumentView> arguments);

} // namespace kiln::detail
