#pragma once

#include <kiln/export.hpp>

#include <filesystem>
#include <string_view>

namespace kiln::detail {

/// Replaces a file whole or not at all, for the libraries that are built on the public API. Throws
/// std::system_error.
KILN_EXPORT void write_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace kiln::detail
