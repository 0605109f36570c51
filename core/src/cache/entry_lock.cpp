#include "cache/entry_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

namespace kiln::detail {
namespace {

/// A holder deletes the file as it leaves, so a lock on the file that was opened may mean nothing.
bool still_named(const File& file, const std::filesystem::path& path) {
    struct stat named{};
    return ::stat(path.c_str(), &named) == 0 && named.st_ino == file.status().st_ino;
}

} // namespace

EntryLock::EntryLock(std::filesystem::path path, std::chrono::milliseconds patience) noexcept
    : path_(std::move(path)) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    try {
        for (auto pause = 1ms;; pause = std::min(pause + 1ms, 20ms)) {
            File file = File::open(path_, O_RDWR | O_CREAT | O_NOFOLLOW);
            if (file.try_lock() && still_named(file, path_)) {
                file_.emplace(std::move(file));
                return;
            }
            if (std::chrono::steady_clock::now() >= deadline) {
                return;
            }
            std::this_thread::sleep_for(pause);
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): go on without the lock
    }
}

EntryLock::EntryLock(EntryLock&& other) noexcept
    : path_(std::move(other.path_)), file_(std::move(other.file_)) {}

EntryLock::~EntryLock() {
    if (file_ && file_->is_open()) {
        ::unlink(path_.c_str());
    }
}

} // namespace kiln::detail
