// The names of headers that no include root of the user's is expected to have.
#pragma once

#include <string_view>

namespace kiln::kit {

/// Whether it is a header of the C or the C++ standard library.
bool is_standard_header_name(std::string_view name);

/// Whether it is one of the usual headers of the operating system or of its compiler.
bool is_platform_header_name(std::string_view name);

} // namespace kiln::kit
