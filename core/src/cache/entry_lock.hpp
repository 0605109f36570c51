#pragma once

#include "base/files/file.hpp"

#include <chrono>
#include <filesystem>
#include <optional>

namespace kiln::detail {

/// Lets one process compile while the others wait for its result. It only saves work: nothing is
/// wrong if it is not held. The system releases it when its holder dies.
class EntryLock {
public:
    /// Holds nothing.
    EntryLock() = default;
    /// Waits for the lock, and gives up after `patience` or where the file system has no locks.
    EntryLock(std::filesystem::path path, std::chrono::milliseconds patience) noexcept;
    EntryLock(EntryLock&& other) noexcept;
    EntryLock& operator=(EntryLock&&) = delete;
    ~EntryLock();

private:
    std::filesystem::path path_;
    std::optional<base::File> file_;
};

} // namespace kiln::detail
