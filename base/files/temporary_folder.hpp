#pragma once

#include "base/files/file.hpp"

#include <filesystem>
#include <memory>
#include <optional>

namespace base {

class Watchdog;

/// A temporary folder that only the user can read, removed with this object or when the process is
/// killed. One that outlasts even that, as after a power cut or on Windows, is removed by a later
/// process. Throws std::system_error if none can be made.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    /// Absolute, and fit to stand between the quotes of an `#include`.
    const std::filesystem::path& path() const noexcept { return path_; }

private:
    std::filesystem::path path_;
    /// Locked while the folder is in use.
    std::optional<File> lock_;
    /// Removes it if the process is killed. Windows has none.
    std::shared_ptr<const Watchdog> watchdog_;
};

} // namespace base
