#include "cuda/library.hpp"

#include <kiln/plugin/status.hpp>

#include <boost/dll/shared_library.hpp>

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
        if (reason.starts_with(name + ": cannot open shared object file")) {
            plugin::fail(ErrorCode::unavailable, name + " was not found");
        }
        plugin::fail(ErrorCode::driver_failure, name + " can't be loaded: " + reason);
    }
    return [library](const char* symbol) -> void* {
        return library.has(symbol) ? &library.get<char>(symbol) : nullptr;
    };
}

} // namespace kiln::cuda
