#pragma once

#include "core/types/interface.hpp"

#include <kiln/snapshot.hpp>

#include <span>

namespace kiln::types {

/// Source text to put after `program`, which asserts the place and the type of each field of the
/// structs that `kernels` take. It is empty if they take none.
std::string layout_checks(std::span<const Interface::Kernel> kernels, const Snapshot& program);

} // namespace kiln::types
