// Where the system's loader finds libraries, learnt without loading any.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace base {

/// The folders that the loader is set up to search: those of /etc/ld.so.conf, and its own. Some may
/// not exist. LD_LIBRARY_PATH, which comes before them, is not among them. On Windows they are
/// the program's folder and the system's, without PATH.
std::vector<std::filesystem::path> system_library_folders();

/// Whether a file by that name is somewhere that the loader looks. If a library can't be loaded,
/// this tells a missing one from a broken one.
bool library_is_installed(const std::filesystem::path& file);

/// The folders that an ld.so.conf file lists, with those of the files that it includes. Only
/// Linux has this.
std::vector<std::filesystem::path> read_loader_config(const std::filesystem::path& file);

} // namespace base
