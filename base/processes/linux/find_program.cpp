#include "base/processes/find_program.hpp"

#include "base/processes/environment.hpp"

#include <unistd.h>

namespace base {

std::optional<std::filesystem::path> find_program(const std::string& name) {
    namespace fs = std::filesystem;
    const bool has_folder = fs::path(name).has_parent_path();
    for (const fs::path& folder :
         has_folder ? std::vector<fs::path>(1) : environment_paths("PATH")) {
        std::error_code ignored;
        if (const fs::path file = folder / name;
            ::access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file, ignored)) {
            return fs::absolute(file);
        }
    }
    return std::nullopt;
}

} // namespace base
