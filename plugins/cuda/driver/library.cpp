#include "cuda/driver/library.hpp"

#include "base/libraries/library_folders.hpp"

#include <kiln/plugin/status.hpp>

namespace kiln::cuda {

base::Library open_library(const std::string& name) try {
    return base::Library(name);
} catch (const base::LibraryError& error) {
    if (!base::library_is_installed(name)) {
        plugin::fail(ErrorCode::unavailable, name + " was not found");
    }
    plugin::fail(ErrorCode::driver_failure, name + " can't be loaded: " + error.what());
}

} // namespace kiln::cuda
