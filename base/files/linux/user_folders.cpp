#include "base/files/user_folders.hpp"

#include "base/processes/environment.hpp"

namespace base {
namespace {

std::optional<std::filesystem::path> user_folder(const char* variable, const char* below_home) {
    if (const auto folder = environment(variable); folder && folder->starts_with('/')) {
        return *folder;
    }
    if (const auto home = environment("HOME"); home && home->starts_with('/')) {
        return std::filesystem::path(*home) / below_home;
    }
    return std::nullopt;
}

} // namespace

const char* home_variable() { return "HOME"; }

const char* cache_variable() { return "HOME"; }

std::optional<std::filesystem::path> user_config_folder() {
    return user_folder("XDG_CONFIG_HOME", ".config");
}

std::optional<std::filesystem::path> user_cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

} // namespace base
