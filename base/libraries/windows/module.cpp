#include "base/libraries/windows/module.hpp"

#include "base/libraries/library.hpp"

namespace base {

HMODULE load_module(const std::filesystem::path& file) {
    const std::wstring name = system_path(file);
    // Else the system would tell of a damaged file in a window, and wait for a click.
    DWORD earlier_mode = 0;
    ::SetThreadErrorMode(SEM_FAILCRITICALERRORS, &earlier_mode);
    const HMODULE module = ::LoadLibraryExW(
        name.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    const DWORD error = ::GetLastError();
    ::SetThreadErrorMode(earlier_mode, nullptr);
    if (module != nullptr) {
        return module;
    }
    const bool lacks_another = error == ERROR_MOD_NOT_FOUND &&
                               ::GetFileAttributesW(name.c_str()) != INVALID_FILE_ATTRIBUTES;
    throw LibraryError(file.string() + ": " +
                       (lacks_another ? "a DLL that it needs was not found"
                                      : std::system_category().message(static_cast<int>(error))));
}

std::filesystem::path file_of_module(HMODULE module) {
    return plain_path(filled_text(
        [&](wchar_t* text, DWORD size) { return ::GetModuleFileNameW(module, text, size); }));
}

} // namespace base
