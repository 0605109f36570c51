#pragma once

#include "base/files/windows/system.hpp"

namespace base {

/// Loads a DLL by its path. Those that it needs come from its own folder, the program's or the
/// system's, and never from the working directory. Throws LibraryError.
HMODULE load_module(const std::filesystem::path& file);

/// The file of a loaded DLL, or with null that of the program.
std::filesystem::path file_of_module(HMODULE module);

} // namespace base
