#pragma once

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <string>

namespace kiln::detail {

/// Throws ConfigError if the file can't be read.
std::string read_config_file(const std::filesystem::path& file);

/// Parses JSON with comments. Throws ConfigError, which starts with `origin` and the line, for
/// broken JSON, and for a key that stands twice.
nlohmann::json parse_json(std::string text, const std::string& origin);

} // namespace kiln::detail
