#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace test {
namespace {

namespace fs = std::filesystem;

// NOLINTBEGIN(concurrency-mt-unsafe)
void set_variable(const std::string& name, const std::optional<std::string>& value) {
    if (value) {
        ::setenv(name.c_str(), value->c_str(), 1);
    } else {
        ::unsetenv(name.c_str());
    }
}

std::optional<std::string> get_variable(const std::string& name) {
    const char* const value = std::getenv(name.c_str());
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}
// NOLINTEND(concurrency-mt-unsafe)

} // namespace

Folder::Folder() {
    std::string name = fs::canonical(fs::temp_directory_path()) / "kiln tést-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("can't create " + name);
    }
    path_ = name;
}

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
            files.push_back(entry);
        }
    }
    return files;
}

Path product(const Path& name) {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / name;
}

std::string library_path_with(const Path& folder) {
    const std::optional<std::string> others = get_variable("LD_LIBRARY_PATH");
    return folder.string() + (others ? ':' + *others : "");
}

ScopedVariable::ScopedVariable(std::string name, const std::optional<std::string>& value)
    : name_(std::move(name)), before_(get_variable(name_)) {
    set_variable(name_, value);
}

ScopedVariable::~ScopedVariable() { set_variable(name_, before_); }

} // namespace test
