#pragma once

#include <kiln/config.hpp>

#include <nlohmann/json_fwd.hpp>

#include <map>
#include <string>
#include <vector>

namespace kiln::detail {

/// Sets the keys of one layer in `config`, and returns their names. Relative paths count from
/// `folder`. Throws ConfigError, which starts with `origin`.
std::vector<std::string> apply_layer(Config& config, const nlohmann::json& layer,
                                     const std::string& origin,
                                     const std::filesystem::path& folder);

/// Every value of `config` as JSON text, by its dotted key.
std::map<std::string, std::string> flatten(const Config& config);

} // namespace kiln::detail
