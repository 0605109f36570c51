#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bench {

/// What a command prints, or nothing if it fails. `variables` are NAME=VALUE, added to this
/// process's.
std::optional<std::string> output_of(const std::vector<std::string>& variables,
                                     const std::vector<std::string>& words);

} // namespace bench
