#include "base/libraries/library_image.hpp"

#include "base/files/file.hpp"
#include "base/files/system_error.hpp"
#include "base/libraries/library.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace base {

LibraryImage::LibraryImage(std::string_view bytes)
    : descriptor_(::memfd_create("library", MFD_CLOEXEC)) {
    if (descriptor_ < 0) {
        throw_system_error();
    }
    try {
        // Not "self", which would mean the debugger to a debugger.
        path_ = std::filesystem::canonical("/proc/self") / "fd" / std::to_string(descriptor_);
        File(path_, File::Use::append).write(bytes);
        handle_ = ::dlopen(path_.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (handle_ == nullptr) {
            throw LibraryError(::dlerror()); // NOLINT(concurrency-mt-unsafe): per thread
        }
    } catch (...) {
        ::close(descriptor_);
        throw;
    }
}

LibraryImage::~LibraryImage() {
    ::dlclose(handle_);
    // If the loader keeps the library, the next one under its name would be taken for it.
    if (::dlopen(path_.c_str(), RTLD_LAZY | RTLD_NOLOAD) == nullptr) {
        ::close(descriptor_);
    }
}

void* LibraryImage::find(const std::string& symbol) const {
    return ::dlsym(handle_, symbol.c_str());
}

} // namespace base
