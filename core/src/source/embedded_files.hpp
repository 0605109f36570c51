#pragma once

#include <map>
#include <string>
#include <string_view>

namespace kiln::detail {

/// The contents, by name.
std::map<std::string, std::string> embedded_files_ending_in(std::string_view extension);

} // namespace kiln::detail
