#pragma once

#include "device/kernel_state.hpp"

#include <kiln/plugin/queue.hpp>
#include <kiln/range.hpp>

namespace kiln::detail {

/// Checks `range` against the kernel and its device, and fills in the shape of `launch`. Returns
/// false if no item is to run. `local_arguments` is the bytes that the arguments ask for.
bool shape_launch(const KernelState& kernel, const Range& range, std::size_t local_arguments,
                  plugin::Launch& launch);

} // namespace kiln::detail
