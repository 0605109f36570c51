#pragma once

#include "device/kernel_state.hpp"

#include <array>

namespace kiln::detail {

using Counts = std::array<std::size_t, 3>;

/// A good local size for `global`, whose counts are all positive. It is a divisor unless the kernel
/// takes partial groups. Warns, once per kernel, if there is only a poor one.
Counts choose_group(const KernelState& kernel, const Counts& global);

} // namespace kiln::detail
