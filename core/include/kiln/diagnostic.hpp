#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace kiln {

/// How serious a compiler's message is. A `note` adds to the message before it.
enum class Severity : std::uint8_t { note, warning, error };

/// An `#include` line.
struct IncludeSite {
    std::string file{};
    std::size_t line = 0;
};

/// One message from a compiler. Lines and byte columns count from 1; 0 or an empty file is unknown.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string file{};
    std::size_t line = 0;
    std::size_t column = 0;
    std::string message{};
    /// The `#include` lines that lead to `file`, innermost first.
    std::vector<IncludeSite> include_chain{};
    /// The text of `line`, as it was when the program was compiled.
    std::string source_line{};
};

} // namespace kiln
