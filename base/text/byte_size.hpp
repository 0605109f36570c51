#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace base {

/// Reads "2GiB", "1.5 GB" or "4096", in any letter case. KB is 1000 bytes; K and KiB are 1024.
std::optional<std::uint64_t> parse_byte_size(std::string_view text);

/// Exact, in the largest binary unit that divides it: "2GiB", "1000B".
std::string format_byte_size(std::uint64_t bytes);

} // namespace base
