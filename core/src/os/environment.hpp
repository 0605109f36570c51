#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace kiln::detail {

/// An environment variable; an empty one counts as unset.
inline std::optional<std::string> environment(const std::string& name) {
    const char* const value = std::getenv(name.c_str()); // NOLINT(concurrency-mt-unsafe)
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

} // namespace kiln::detail
