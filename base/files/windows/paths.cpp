#include "base/files/paths.hpp"

#include "base/files/windows/system.hpp"

#include <algorithm>

namespace base {
namespace {

constexpr std::string_view separators = "/\\";

bool has_separator_at(std::string_view path, std::size_t at) {
    return at < path.size() && separators.find(path[at]) != std::string_view::npos;
}

bool starts_with_drive(std::string_view path) {
    return path.size() >= 2 && path[1] == ':' &&
           ((path[0] >= 'A' && path[0] <= 'Z') || (path[0] >= 'a' && path[0] <= 'z'));
}

/// Such as \\server\share, and \\?\C: which has the same form.
bool starts_with_share(std::string_view path) {
    return has_separator_at(path, 0) && has_separator_at(path, 1) && !has_separator_at(path, 2);
}

} // namespace

std::size_t root_length(std::string_view path) {
    if (starts_with_drive(path)) {
        return has_separator_at(path, 2) ? 3 : 2;
    }
    if (!starts_with_share(path)) {
        return has_separator_at(path, 0) ? 1 : 0;
    }
    const std::size_t server_end = std::min(path.find_first_of(separators, 2), path.size());
    return std::min(path.find_first_of(separators, server_end + 1), path.size() - 1) + 1;
}

bool is_absolute(const std::filesystem::path& path) { return root_length(path.string()) > 2; }

std::filesystem::path join_paths(const std::filesystem::path& folder,
                                 const std::filesystem::path& path) {
    return is_absolute(path) ? path : folder / path;
}

std::filesystem::path normal_path(const std::filesystem::path& path) {
    std::string text = path.string();
    if (!starts_with_share(text)) {
        return path.lexically_normal();
    }
    std::ranges::replace(text, '/', '\\');
    const std::size_t root = root_length(text);
    const std::filesystem::path below = std::filesystem::path('\\' + text.substr(root));
    return text.substr(0, root) + below.lexically_normal().string().substr(1);
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    return filled_text([&](wchar_t* text, DWORD size) {
        return ::GetFullPathNameW(path.c_str(), size, text, nullptr);
    });
}

std::string comparable_path(std::string path) {
    std::wstring text = widen(with_slashes(std::move(path)));
    const auto size = static_cast<int>(text.size());
    ::LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, text.data(), size, text.data(), size,
                    nullptr, nullptr, 0);
    return narrow(text);
}

std::string path_for_drivers(std::string path) {
    const auto to_unix = reinterpret_cast<char* (*)(const wchar_t*)>(reinterpret_cast<void*>(
        ::GetProcAddress(::GetModuleHandleW(L"kernel32.dll"), "wine_get_unix_file_name")));
    if (char* const name = to_unix != nullptr ? to_unix(widen(path).c_str()) : nullptr) {
        path = name;
        ::HeapFree(::GetProcessHeap(), 0, name);
    }
    return path;
}

std::string with_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

} // namespace base
