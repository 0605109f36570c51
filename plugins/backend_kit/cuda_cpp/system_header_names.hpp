#pragma once

#include <string_view>

namespace kiln::kit {

/// Whether a header of that name belongs to the C or C++ library or to POSIX, so that a program
/// that can't have it is not just short of an include root.
bool is_system_header_name(std::string_view name);

} // namespace kiln::kit
