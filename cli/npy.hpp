#pragma once

#include "array.hpp"

namespace kiln::cli {

/// Reads NumPy's format, versions 1 to 3, in either byte order and either memory order. Throws
/// UsageError with the cause.
Array decode_npy(std::string_view file);
std::string encode_npy(const Array& array);

/// NumPy's name for the array's type, such as "float32".
std::string numpy_name(TypeKind kind);

/// Reads a file. Throws UsageError, which names it.
Array load_npy(const std::string& path);

} // namespace kiln::cli
