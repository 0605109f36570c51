#include "support/files.hpp"

#include <cstdlib>

namespace test {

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

Folder::Folder() {
    std::string name = fs::canonical(fs::temp_directory_path()) / "kiln tést-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("can't create " + name);
    }
    path_ = name;
}

Path product(const Path& name) {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / name;
}

std::string library_path_with(const Path& folder) {
    const std::optional<std::string> others = get_variable("LD_LIBRARY_PATH");
    return folder.string() + (others ? ':' + *others : "");
}

} // namespace test
