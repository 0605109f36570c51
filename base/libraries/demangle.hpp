#pragma once

#include <string>

namespace base {

/// The C++ name that a symbol of the Itanium ABI stands for. Any other symbol comes back as it is.
std::string demangle(const std::string& symbol);

} // namespace base
