// The host's view of runtime/layout.h. After its own parameters, a checked kernel takes the Report,
// the scratch memory and a LaunchLayout. Then follow, for each of its pointers, a PointerLayout
// and, unless it points to local memory, the buffer of its marks.
#pragma once

#include <cstdint>

namespace clc::checks {

using uint = std::uint32_t;
using ulong = std::uint64_t;

#include "compiler/passes/checks/runtime/layout.h"

} // namespace clc::checks
