#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace kiln::detail {

/// The lower-case scheme of "scheme://...", or an empty string for anything else.
std::string url_scheme(std::string_view text);

/// Expands a leading `~` and each `${VAR}`, and makes the result absolute from `folder`; a URL is
/// only expanded. Throws std::invalid_argument with the reason.
std::filesystem::path expand_path(std::string_view text, const std::filesystem::path& folder);

/// The folder that an XDG variable names, else `below_home` in the home folder, if there is one.
std::optional<std::filesystem::path> user_folder(const char* variable, const char* below_home);

} // namespace kiln::detail
