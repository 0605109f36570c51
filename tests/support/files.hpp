#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace test {

using Path = std::filesystem::path;

/// A temporary folder. Its name has a space and an accent, so that every test tries them.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

    /// Creates the folders on the way too.
    Path write(const Path& name, std::string_view text) const;

private:
    Path path_;
};

std::string read_file(const Path& path);
/// All regular files below `folder`, or those with one extension.
std::vector<Path> files_below(const Path& folder, std::string_view extension = {});

/// A file of the build or install that this program belongs to, such as "bin/kiln".
Path product(const Path& name);

/// Sets an environment variable, or unsets it, until the end of the scope.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::optional<std::string>& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    std::string name_;
    std::optional<std::string> before_;
};

/// LD_LIBRARY_PATH with `folder` in front. A driver may need what is there already.
std::string library_path_with(const Path& folder);

class ScopedWorkingDirectory {
public:
    explicit ScopedWorkingDirectory(const Path& folder) { std::filesystem::current_path(folder); }
    ScopedWorkingDirectory(const ScopedWorkingDirectory&) = delete;
    ScopedWorkingDirectory& operator=(const ScopedWorkingDirectory&) = delete;
    ~ScopedWorkingDirectory() {
        std::error_code ignored;
        std::filesystem::current_path(before_, ignored);
    }

private:
    Path before_ = std::filesystem::current_path();
};

} // namespace test
