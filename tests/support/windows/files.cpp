#include "support/files.hpp"

#include "base/bytes/digest.hpp"
#include "base/files/folders.hpp"
#include "base/libraries/windows/module.hpp"
#include "base/processes/environment.hpp"
#include "base/text/words.hpp"

namespace test {

void set_variable(const std::string& name, const std::optional<std::string>& value) {
    base::change_environment(name, value.value_or(""));
}

std::optional<std::string> get_variable(const std::string& name) { return base::environment(name); }

Folder::Folder()
    : path_(base::require_real_path(std::filesystem::temp_directory_path()) /
            ("kiln tést 窯-" + base::Digest::random().hex().substr(0, 8))) {
    std::filesystem::create_directory(path_);
}

Path product(const Path& name) {
    const Path top = base::file_of_module(nullptr).parent_path().parent_path();
    std::string own = name;
    if (own.starts_with("lib/")) {
        own.replace(0, 3, "bin");
    }
    base::replace_all(own, ".so", ".dll");
    const Path program = top / "bin" / (name.filename().string() + ".exe");
    return own.starts_with("bin/") && exists(program) && name != "lib/kiln" ? program : top / own;
}

std::string library_path_with(const Path& folder) {
    return folder.string() + ';' + get_variable("PATH").value_or("");
}

} // namespace test
