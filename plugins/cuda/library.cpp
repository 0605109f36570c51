#include "cuda/library.hpp"

#include <kiln/plugin/status.hpp>

#include <boost/dll/shared_library.hpp>

#include <system_error>

namespace kiln::cuda {

SymbolFinder open_library(const std::string& name) {
    namespace mode = boost::dll::load_mode;
    const auto never_unload = static_cast<mode::type>(RTLD_NODELETE);
    boost::dll::shared_library library;
    boost::dll::fs::error_code failed;
    library.load(name,
                 mode::rtld_now | mode::rtld_local | mode::search_system_folders | never_unload,
                 failed);
    if (failed) {
        // Boost.DLL's code says nothing, but it leaves the loader's own message in place.
        const char* const message = ::dlerror(); // NOLINT(concurrency-mt-unsafe): per thread
        const std::string reason = message != nullptr ? message : failed.message();
        // The loader's words for a library that is there but may not be read start the same way.
        const bool is_missing = reason.starts_with(name + ": ") &&
                                reason.ends_with(std::generic_category().message(ENOENT));
        if (is_missing) {
            plugin::fail(ErrorCode::unavailable, name + " was not found");
        }
        plugin::fail(ErrorCode::driver_failure, name + " can't be loaded: " + reason);
    }
    return [library](const char* symbol) -> void* {
        return library.has(symbol) ? &library.get<char>(symbol) : nullptr;
    };
}

} // namespace kiln::cuda
