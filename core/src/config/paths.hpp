#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kiln::detail {

/// The lower-case scheme of "scheme://...", or an empty string for anything else.
std::string url_scheme(std::string_view text);

/// Expands a leading `~` and each `${VAR}`, and makes the result absolute from `folder`; a URL is
/// only expanded. Throws std::invalid_argument with the reason.
std::filesystem::path expand_path(std::string_view text, const std::filesystem::path& folder);

} // namespace kiln::detail
