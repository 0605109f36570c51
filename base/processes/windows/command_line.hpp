#pragma once

#include <string>
#include <vector>

namespace base {

/// The one line from which a program's C library gets these words back.
std::wstring command_line(const std::vector<std::string>& words);

} // namespace base
