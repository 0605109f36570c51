#include "base/files/user_folders.hpp"

#include "base/files/paths.hpp"
#include "base/processes/environment.hpp"

namespace base {
namespace {

std::optional<std::filesystem::path> user_folder(const char* variable) {
    const std::filesystem::path folder = environment(variable).value_or("");
    return is_absolute(folder) ? std::optional(folder) : std::nullopt;
}

} // namespace

const char* home_variable() { return "USERPROFILE"; }

const char* cache_variable() { return "LOCALAPPDATA"; }

std::optional<std::filesystem::path> user_config_folder() { return user_folder("APPDATA"); }

std::optional<std::filesystem::path> user_cache_folder() { return user_folder(cache_variable()); }

} // namespace base
