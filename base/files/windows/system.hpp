// What all of base's code for Windows needs: its header, its errors, its handles and its text.
#pragma once

#include <boost/nowide/convert.hpp>

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace base {

// Between UTF-8, which all text in a std::string is, and the system's UTF-16.
using boost::nowide::narrow;
using boost::nowide::widen;

/// By default, throws the failure of the system call that this thread made last.
[[noreturn]] inline void throw_system_error(DWORD error = ::GetLastError()) {
    throw std::system_error(static_cast<int>(error), std::system_category());
}

// A handle has only 32 bits that count, so the headers keep one where Linux has a descriptor.
inline HANDLE as_handle(int descriptor) { return ::LongToHandle(descriptor); }
inline int as_descriptor(HANDLE handle) { return ::HandleToLong(handle); }

struct HandleCloser {
    void operator()(HANDLE handle) const noexcept { ::CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// Takes over what a call has just returned, or throws that call's failure.
inline OwnedHandle own(HANDLE handle) {
    if (handle == nullptr || handle == INVALID_HANDLE_VALUE) {
        throw_system_error();
    }
    return OwnedHandle(handle);
}

/// The text from a call that takes a buffer and its size, and returns how much it has or wants.
template <class Fill> std::wstring filled_text(const Fill& fill) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(text.size() * 2)) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length == 0) {
            throw_system_error();
        }
        if (length < text.size()) {
            text.resize(length);
            return text;
        }
    }
}

/// The form of a path that the system takes at any length: a long one gets the prefix \\?\.
std::wstring system_path(const std::filesystem::path& path);

/// Undoes that prefix.
std::filesystem::path plain_path(std::wstring path);

} // namespace base
