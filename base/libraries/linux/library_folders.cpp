#include "base/libraries/library_folders.hpp"

#include "base/files/folders.hpp"
#include "base/processes/environment.hpp"
#include "base/text/words.hpp"

#include <glob.h>

#include <fstream>

namespace base {
namespace {

using Paths = std::vector<std::filesystem::path>;

Paths files_matching(const std::filesystem::path& pattern) {
    glob_t found{};
    ::glob(pattern.c_str(), 0, nullptr, &found); // NOLINT(concurrency-mt-unsafe): only with '~'
    const Paths files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    return files;
}

/// The format is that of ldconfig(8): a folder per line, `include PATTERN`, and `#` comments.
void add_configured(const std::filesystem::path& file, int depth, Paths& folders) {
    constexpr int max_depth = 4;
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        std::string_view entry = trim(std::string_view(line).substr(0, line.find('#')));
        if (entry.starts_with('/')) {
            folders.emplace_back(entry);
        } else if (take_prefix(entry, "include") && depth < max_depth) {
            for (const auto& included : files_matching(file.parent_path() / trim(entry))) {
                add_configured(included, depth + 1, folders);
            }
        }
    }
}

} // namespace

Paths read_loader_config(const std::filesystem::path& file) {
    Paths folders;
    add_configured(file, 0, folders);
    return folders;
}

Paths system_library_folders() {
    Paths folders = read_loader_config("/etc/ld.so.conf");
    folders.insert(folders.end(), {"/lib64", "/usr/lib64", "/lib", "/usr/lib"});
    return folders;
}

bool library_is_installed(const std::filesystem::path& file) {
    if (file.has_parent_path()) {
        return real_path(file).has_value();
    }
    const auto has_it = [&](const std::filesystem::path& folder) {
        return real_path(folder / file).has_value();
    };
    return std::ranges::any_of(environment_paths("LD_LIBRARY_PATH"), has_it) ||
           std::ranges::any_of(system_library_folders(), has_it);
}

} // namespace base
