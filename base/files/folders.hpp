#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace base {

/// The names in `folder` that start with `prefix`, in no order and without hidden ones; none if it
/// can't be read. Quick enough for a folder of thousands of libraries.
std::vector<std::string> names_in(const std::filesystem::path& folder, std::string_view prefix);

/// With all links followed; absent if nothing is there.
std::optional<std::filesystem::path> real_path(const std::filesystem::path& path);

/// Creates a folder, if need be, that only the user can enter. Throws std::system_error, also if
/// the name is taken by a link or by another user's folder.
void make_private_folder(const std::filesystem::path& path);

} // namespace base
