#pragma once

#include <kiln/diagnostic.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::opencl {

/// The diagnostics of a log in clang's form, "file:3:7: error: text", or in PoCL's,
/// "error: file:3:7: text".
std::vector<Diagnostic> parse_log(std::string_view log);

/// For a driver that ignores `#line`: rewrites each place in the log to what those directives say.
/// `texts` has each file that the driver read, by the name that it uses.
std::string apply_line_marks(std::string_view log,
                             const std::map<std::string, std::string_view>& texts);

} // namespace kiln::opencl
