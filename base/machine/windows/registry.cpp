#include "base/machine/registry.hpp"

#include "base/files/windows/system.hpp"

namespace base {

std::vector<std::string> registered_names(const std::string& key) {
    std::vector<std::string> names;
    HKEY opened = nullptr;
    if (::RegOpenKeyExW(HKEY_LOCAL_MACHINE, widen(key).c_str(), 0, KEY_QUERY_VALUE, &opened) !=
        ERROR_SUCCESS) {
        return names;
    }
    const std::unique_ptr<HKEY__, decltype(&::RegCloseKey)> owned(opened, &::RegCloseKey);
    constexpr DWORD longest_name = 16'384;
    std::wstring name(longest_name, L'\0');
    for (DWORD index = 0;; ++index) {
        DWORD length = longest_name;
        DWORD type = 0;
        DWORD value = 0;
        DWORD size = sizeof value;
        const LSTATUS status = ::RegEnumValueW(opened, index, name.data(), &length, nullptr, &type,
                                               reinterpret_cast<BYTE*>(&value), &size);
        if (status != ERROR_SUCCESS && status != ERROR_MORE_DATA) {
            return names;
        }
        if (status == ERROR_SUCCESS && type == REG_DWORD && value == 0) {
            names.push_back(narrow(name.data(), length));
        }
    }
}

} // namespace base
