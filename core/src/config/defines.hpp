#pragma once

#include <kiln/build_options.hpp>

#include <optional>
#include <string>

namespace kiln::detail {

/// Why `#define name value` would not be one complete directive, if it wouldn't.
std::optional<std::string> why_not_a_define(std::string_view name, const Define& value);

/// The defines and undefines as source lines, since compilers split their arguments each in its
/// own way. Throws ArgumentError for one that is malformed.
std::string define_lines(const BuildOptions& options);

/// What follows those lines in CUDA C++. A `Define` writes 64 bits as 5L, for OpenCL C; where a
/// `long` has 32, as on Windows, these lines make that 5LL.
std::string widening_lines(std::string_view define_lines);

} // namespace kiln::detail
