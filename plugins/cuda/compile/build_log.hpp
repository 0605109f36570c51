#pragma once

#include <kiln/diagnostic.hpp>

#include <string_view>
#include <vector>

namespace kiln::cuda {

/// The diagnostics of a log of NVRTC or nvcc. The column comes from the caret:
///
///     saxpy.cu(3): error: identifier "z" is undefined
///       y[i] = z;
///              ^
std::vector<Diagnostic> parse_log(std::string_view log);

} // namespace kiln::cuda
