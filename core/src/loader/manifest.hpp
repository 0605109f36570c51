#pragma once

#include "loader/plugin_file.hpp"

// Loading a plugin brings in all the libraries that it links. A manifest is a small JSON file
// beside it that repeats its declaration, so that the load can wait until the plugin is wanted.
// For libkiln-ftp.so, libkiln-ftp.kilnplugin might hold:
//
//     {"name": "ftp", "schemes": ["ftp"], "options": {"timeout_ms": "integer"}}

namespace kiln::detail {

std::filesystem::path manifest_of(const std::filesystem::path& library);

/// What the manifest of `library` declares. Throws std::runtime_error if it is malformed.
PluginFile read_manifest(const std::filesystem::path& library);

/// Whether the two have the same name, backend, schemes and options, in any order.
bool declare_the_same(const PluginFile& first, const PluginFile& second);

} // namespace kiln::detail
