#include "base/files/paths.hpp"

namespace base {

std::size_t root_length(std::string_view path) { return path.starts_with('/') ? 1 : 0; }

bool is_absolute(const std::filesystem::path& path) { return path.is_absolute(); }

std::filesystem::path join_paths(const std::filesystem::path& folder,
                                 const std::filesystem::path& path) {
    return folder / path;
}

std::filesystem::path normal_path(const std::filesystem::path& path) {
    return path.lexically_normal();
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    return std::filesystem::absolute(path);
}

std::string comparable_path(std::string path) { return path; }

std::string path_for_drivers(std::string path) { return path; }

std::string with_slashes(std::string path) { return path; }

} // namespace base
