#include "base/processes/environment.hpp"

#include "base/files/windows/system.hpp"

#include <cstdlib>
#include <utility>

namespace base {

std::optional<std::string> environment(const std::string& name) {
    const std::wstring wide_name = widen(name);
    // The size counts the final NUL.
    if (::GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0) <= 1) {
        return std::nullopt;
    }
    return narrow(filled_text([&](wchar_t* text, DWORD size) {
        return ::GetEnvironmentVariableW(wide_name.c_str(), text, size);
    }));
}

std::vector<std::filesystem::path> environment_paths(const std::string& name) {
    std::vector<std::filesystem::path> paths;
    std::string entry;
    bool is_quoted = false;
    // An entry in quotes may have a semicolon in it.
    for (const char c : environment(name).value_or("") + ';') {
        if (c == '"') {
            is_quoted = !is_quoted;
        } else if (c != ';' || is_quoted) {
            entry += c;
        } else if (!entry.empty()) {
            paths.emplace_back(std::exchange(entry, {}));
        }
    }
    return paths;
}

std::vector<std::string> environment_names() {
    const std::unique_ptr<wchar_t, decltype(&::FreeEnvironmentStringsW)> block(
        ::GetEnvironmentStringsW(), &::FreeEnvironmentStringsW);
    std::vector<std::string> names;
    for (std::wstring_view entry = block.get(); !entry.empty();
         entry = entry.data() + entry.size() + 1) {
        // The system keeps each drive's working directory under a name such as "=C:".
        names.push_back(narrow(entry.data(), entry.find(L'=', 1)));
    }
    return names;
}

void change_environment(const std::string& name, const std::string& value) {
    // This changes the C library's copy as well as the system's.
    ::_wputenv_s(widen(name).c_str(), widen(value).c_str());
}

} // namespace base
