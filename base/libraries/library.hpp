#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>

namespace base {

/// A library that can't be loaded. `what()` is the system's reason.
class LibraryError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A shared library, which stays loaded until the process ends: threads, exit handlers and
/// exceptions of its own may outlive every owner.
class Library {
public:
    /// Whether a symbol that the library lacks fails the load, or the first call that needs it.
    enum class Binding : bool { at_once, at_first_call };

    /// A bare name is looked for by the system's loader, but never in the working directory. Throws
    /// LibraryError.
    explicit Library(const std::filesystem::path& file, Binding binding = Binding::at_once);

    /// Null if it has no such function.
    template <class Pointer> Pointer function(const char* name) const {
        return reinterpret_cast<Pointer>(find(name));
    }
    void* find(const char* symbol) const;

private:
    struct Loaded;
    std::shared_ptr<Loaded> library_;
};

/// The file of the loaded library that `address` lies in, as the loader named it; else empty.
std::filesystem::path library_at(const void* address);

/// Whether it ends in ".so", or on Windows in ".dll".
bool is_library_name(const std::filesystem::path& file);

} // namespace base
