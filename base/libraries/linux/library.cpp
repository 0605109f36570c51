#include "base/libraries/library.hpp"

#include <boost/dll/shared_library.hpp>

#include <dlfcn.h>

namespace base {

struct Library::Loaded : boost::dll::shared_library {};

Library::Library(const std::filesystem::path& file, Binding binding)
    : library_(std::make_shared<Loaded>()) {
    namespace mode = boost::dll::load_mode;
    const auto never_unload = static_cast<mode::type>(RTLD_NODELETE);
    const mode::type bind = binding == Binding::at_once ? mode::rtld_now : mode::rtld_lazy;
    boost::dll::fs::error_code failed;
    library_->load(file.native(),
                   bind | mode::rtld_local | mode::search_system_folders | never_unload, failed);
    if (failed) {
        // Boost.DLL's code says nothing, but it leaves the loader's own message in place.
        const char* const message = ::dlerror(); // NOLINT(concurrency-mt-unsafe): per thread
        throw LibraryError(message != nullptr ? message : failed.message());
    }
}

void* Library::find(const char* symbol) const {
    return library_->has(symbol) ? &library_->get<char>(symbol) : nullptr;
}

std::filesystem::path library_at(const void* address) {
    Dl_info library{};
    return ::dladdr(address, &library) != 0 ? library.dli_fname : "";
}

bool is_library_name(const std::filesystem::path& file) { return file.extension() == ".so"; }

} // namespace base
