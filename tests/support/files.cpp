#include "support/files.hpp"

#include <fstream>
#include <sstream>

namespace test {
namespace {

namespace fs = std::filesystem;

} // namespace

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

Path Folder::write(const Path& name, std::string_view text) const {
    Path file = path_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << text;
    return file;
}

std::string read_file(const Path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::vector<Path> files_below(const Path& folder, std::string_view extension) {
    std::vector<Path> files;
    std::error_code no_folder;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, no_folder)) {
        if (entry.is_regular_file() &&
            (extension.empty() || entry.path().extension() == extension)) {
            files.emplace_back(entry.path());
        }
    }
    return files;
}

ScopedVariable::ScopedVariable(std::string name, const std::optional<std::string>& value)
    : name_(std::move(name)), before_(get_variable(name_)) {
    set_variable(name_, value);
}

ScopedVariable::~ScopedVariable() { set_variable(name_, before_); }

} // namespace test
