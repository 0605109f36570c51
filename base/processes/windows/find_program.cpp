#include "base/processes/find_program.hpp"

#include "base/files/file.hpp"
#include "base/files/paths.hpp"
#include "base/processes/environment.hpp"
#include "base/text/words.hpp"

namespace base {

std::optional<std::filesystem::path> find_program(const std::string& name) {
    namespace fs = std::filesystem;
    const fs::path program = lower_case(name).ends_with(".exe") ? name : name + ".exe";
    std::vector<fs::path> files;
    if (program.has_parent_path()) {
        files.push_back(absolute_path(program));
    } else {
        for (const fs::path& folder : environment_paths("PATH")) {
            files.push_back(folder / program);
        }
    }
    const auto found = std::ranges::find_if(files, [](const fs::path& file) {
        const std::optional<FileStatus> status = status_of(file, Links::follow);
        return is_absolute(file) && status && status->kind == FileStatus::Kind::regular;
    });
    return found != files.end() ? std::optional(*found) : std::nullopt;
}

} // namespace base
