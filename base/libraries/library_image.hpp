#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace base {

/// A shared library that is loaded from bytes, and unloaded with this object. A debugger can still
/// read it. Linux needs no folder that may be written to; Windows takes a temporary one.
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
    struct Loaded;
    std::unique_ptr<Loaded> loaded_;
};

} // namespace base
