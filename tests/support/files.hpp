#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace test {

#ifdef _WIN32
inline constexpr bool on_windows = true;

/// A path that is text too, as on Linux. It has slashes, so that it can stand in JSON and in an
/// `#include`.
class Path : public std::filesystem::path {
public:
    Path() = default;
    template <std::convertible_to<std::filesystem::path> Name>
    Path(const Name& name) : path(with_slashes(static_cast<path>(name).native())) {}

    operator std::string() const { return string(); }
    template <std::same_as<Path> Self, class Name>
    friend Path operator/(const Self& folder, const Name& name) {
        return path(folder) /= name;
    }
    Path parent_path() const { return path::parent_path(); }

private:
    static std::wstring with_slashes(std::wstring text) {
        std::ranges::replace(text, L'\\', L'/');
        return text;
    }
};
#else
inline constexpr bool on_windows = false;

using Path = std::filesystem::path;
#endif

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

/// A file of the build or install that this program belongs to, by its name on Linux, such as
/// "bin/kiln".
Path product(const Path& name);

void set_variable(const std::string& name, const std::optional<std::string>& value);
std::optional<std::string> get_variable(const std::string& name);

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

inline const std::string library_extension = on_windows ? ".dll" : ".so";

/// The variables that name the user's folders, those of libraries, and that for temporary files.
inline constexpr const char* home_variable = on_windows ? "USERPROFILE" : "HOME";
inline constexpr const char* config_variable = on_windows ? "APPDATA" : "XDG_CONFIG_HOME";
inline constexpr const char* cache_variable = on_windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME";
inline constexpr const char* library_variable = on_windows ? "PATH" : "LD_LIBRARY_PATH";
inline constexpr const char* temporary_variable = on_windows ? "TMP" : "TMPDIR";

/// The value of `library_variable` with `folder` in front. A driver may need what is there already.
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
