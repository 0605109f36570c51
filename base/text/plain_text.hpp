#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace base {

/// Why `bytes` can't be taken as text, if they can't.
std::optional<std::string> why_not_text(std::string_view bytes);

/// Drops a byte-order mark, turns CRLF and CR into LF, and ends the last line.
void normalize_text(std::string& text);

/// The line of that number, counted from 1, or nothing.
std::string_view line_of(std::string_view text, std::size_t number);

} // namespace base
