#include "base/files/windows/system.hpp"

#include "base/files/paths.hpp"

namespace base {
namespace {

constexpr std::wstring_view long_prefix = LR"(\\?\)";
constexpr std::wstring_view long_share_prefix = LR"(\\?\UNC\)";

} // namespace

std::wstring system_path(const std::filesystem::path& path) {
    // A folder's path must leave room for a short name.
    constexpr std::size_t longest_plain = MAX_PATH - 13;
    std::wstring full = path.empty() ? std::wstring() : absolute_path(path).native();
    if (full.size() <= longest_plain || full.starts_with(long_prefix)) {
        return full;
    }
    return full.starts_with(LR"(\\)") ? full.replace(0, 2, long_share_prefix)
                                      : full.insert(0, long_prefix);
}

std::filesystem::path plain_path(std::wstring path) {
    if (path.starts_with(long_share_prefix)) {
        return path.replace(0, long_share_prefix.size(), LR"(\\)");
    }
    return path.starts_with(long_prefix) ? path.substr(long_prefix.size()) : path;
}

} // namespace base
