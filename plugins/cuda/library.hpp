#pragma once

#include <functional>
#include <string>

namespace kiln::cuda {

/// Finds a symbol of an open library, or gives null.
using SymbolFinder = std::function<void*(const char* name)>;

/// Opens a vendor library for good. A bare name is looked for by the system's loader. Throws a
/// Failure with the loader's reason, which is `unavailable` if the library isn't there.
SymbolFinder open_library(const std::string& name);

} // namespace kiln::cuda
