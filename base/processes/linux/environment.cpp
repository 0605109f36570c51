#include "base/processes/environment.hpp"

#include "base/text/words.hpp"

#include <unistd.h>

#include <cstdlib>

namespace base {

std::optional<std::string> environment(const std::string& name) {
    const char* const value = std::getenv(name.c_str()); // NOLINT(concurrency-mt-unsafe)
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

std::vector<std::filesystem::path> environment_paths(const std::string& name) {
    const std::string list = environment(name).value_or("");
    std::vector<std::filesystem::path> paths;
    for (const std::string_view entry : split(list, ':')) {
        if (!entry.empty()) {
            paths.emplace_back(entry);
        }
    }
    return paths;
}

std::vector<std::string> environment_names() {
    std::vector<std::string> names;
    for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        names.emplace_back(text.substr(0, text.find('=')));
    }
    return names;
}

void change_environment(const std::string& name, const std::string& value) {
    ::setenv(name.c_str(), value.c_str(), /*replace=*/1); // NOLINT(concurrency-mt-unsafe)
}

} // namespace base
