// Paths as text, by the rules of the system. std::filesystem won't do on Windows: MinGW's takes
// \\server\share\a for a relative path, and drops one of its first two backslashes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace base {

/// How many characters at its start tell where a path counts from: those of "/", and on Windows
/// also of "C:\", "C:" or "\\server\share\". It is 0 for a path that can be joined to any folder.
std::size_t root_length(std::string_view path);

/// Whether it means the same in every working directory.
bool is_absolute(const std::filesystem::path& path);

/// As `folder / path`.
std::filesystem::path join_paths(const std::filesystem::path& folder,
                                 const std::filesystem::path& path);

/// Without "." and "..", and with the system's separator. It doesn't look at any file.
std::filesystem::path normal_path(const std::filesystem::path& path);

/// Counted from the working directory. Throws std::system_error.
std::filesystem::path absolute_path(const std::filesystem::path& path);

/// The same for all spellings that differ only in what the system ignores: on Windows, the case.
std::string comparable_path(std::string path);

/// How the system's drivers call a file that exists. Under Wine they are libraries of Linux, which
/// know no drives.
std::string path_for_drivers(std::string path);

/// With a slash for each of the system's other separators.
std::string with_slashes(std::string path);

} // namespace base
