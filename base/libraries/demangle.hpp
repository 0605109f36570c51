#pragma once

#include <string>

namespace base {

/// The C++ name that a symbol of the Itanium ABI stands for. Any other symbol comes back as it is.
/// So does every symbol with Microsoft's C++ library, which doesn't know that ABI.
std::string demangle(const std::string& symbol);

} // namespace base
