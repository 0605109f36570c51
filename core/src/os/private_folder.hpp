#pragma once

#include "os/file.hpp"
#include "os/watchdog.hpp"

#include <filesystem>
#include <optional>

namespace kiln::detail {

/// A temporary folder that only the user can read, removed with this object or when the process is
/// killed. One that outlasts even that, as after a power cut, is removed by a later process. Throws
/// std::system_error if none can be made.
class PrivateFolder {
public:
    PrivateFolder();
    PrivateFolder(const PrivateFolder&) = delete;
    PrivateFolder& operator=(const PrivateFolder&) = delete;
    ~PrivateFolder();

    /// Absolute, and fit to stand between the quotes of an `#include`.
    const std::filesystem::path& path() const noexcept { return path_; }

private:
    std::filesystem::path path_;
    /// Locked while the folder is in use.
    std::optional<File> lock_;
    std::optional<Watchdog> watchdog_;
};

} // namespace kiln::detail
