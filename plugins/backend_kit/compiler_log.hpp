#pragma once

#include <kiln/diagnostic.hpp>

#include <optional>
#include <string_view>

namespace kiln::kit {

/// Reads a message in the form of GCC and Clang, "file:3:7: error: text", or in PoCL's,
/// "error: file:3:7: text".
std::optional<Diagnostic> parse_compiler_line(std::string_view line);

} // namespace kiln::kit
