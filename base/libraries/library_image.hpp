#pragma once

#include <string>
#include <string_view>

namespace base {

/// A shared library that is loaded from bytes, and unloaded with this object. It needs no folder
/// that may be written to, and a debugger can still read it.
class LibraryImage {
public:
    /// Throws LibraryError or std::system_error.
    explicit LibraryImage(std::string_view bytes);
    LibraryImage(const LibraryImage&) = delete;
    LibraryImage& operator=(const LibraryImage&) = delete;
    ~LibraryImage();

    /// Null if it has no such symbol.
    void* find(const std::string& symbol) const;

private:
    /// The loader knows the library by this file's number, so it stays open.
    int descriptor_;
    std::string path_;
    void* handle_ = nullptr;
};

} // namespace base
