#pragma once

#include "cuda/compile/entry_point.hpp"

namespace kiln::cuda {

/// Every kernel that a PTX module defines, with the layout of its parameters:
///
///     .visible .entry scale(.param .f32 a, .param .u64 x)     gives 4 bytes at 0, and 8 at 8
std::vector<EntryPoint> read_entry_points(std::string_view ptx);

} // namespace kiln::cuda
