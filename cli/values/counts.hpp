#pragma once

#include <kiln/range.hpp>

#include <string_view>
#include <vector>

namespace kiln::cli {

/// Unlike base::split, it keeps an empty last piece, so that "4," can be refused.
std::vector<std::string_view> split_at_commas(std::string_view text);

/// A decimal count. Throws UsageError.
std::size_t parse_count(std::string_view text);
/// "X", "X,Y" or "X,Y,Z". Throws UsageError, which names `option`.
Extent parse_extent(const char* option, std::string_view text);

} // namespace kiln::cli
