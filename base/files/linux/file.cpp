#include "base/files/file.hpp"

#include "base/files/linux/system_error.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <ctime>

namespace base {
namespace {

int open_descriptor(const std::filesystem::path& path, File::Use use, File::Options options) {
    // In the order of File::Use.
    constexpr std::array flags{O_RDONLY,
                               O_RDONLY | O_NONBLOCK,
                               O_WRONLY | O_CREAT | O_EXCL,
                               O_WRONLY | O_CREAT | O_TRUNC,
                               O_WRONLY | O_CREAT | O_APPEND,
                               O_RDWR | O_CREAT};
    const int links = options.links == Links::refuse ? O_NOFOLLOW : 0;
    const mode_t mode = options.readers == Readers::user_only ? 0600 : 0666;
    return ::open(path.c_str(), flags.at(static_cast<std::size_t>(use)) | links | O_CLOEXEC, mode);
}

FileStatus::Kind kind_of(mode_t mode) {
    if (S_ISREG(mode)) {
        return FileStatus::Kind::regular;
    }
    return S_ISDIR(mode) ? FileStatus::Kind::folder : FileStatus::Kind::other;
}

FileStatus to_status(const struct stat& status) {
    const auto since_epoch = std::chrono::seconds(status.st_mtim.tv_sec) +
                             std::chrono::nanoseconds(status.st_mtim.tv_nsec);
    return {.kind = kind_of(status.st_mode),
            .size = static_cast<std::size_t>(status.st_size),
            .modified = std::chrono::system_clock::time_point(since_epoch),
            .identity = fmt::format("inode {} on {}", status.st_ino, status.st_dev),
            .belongs_to_user = status.st_uid == ::geteuid(),
            .others_may_write = (status.st_mode & (S_IWGRP | S_IWOTH)) != 0};
}

} // namespace

File::File(const std::filesystem::path& path, Use use, Options options)
    : descriptor_(open_descriptor(path, use, options)) {
    if (descriptor_ < 0) {
        throw_system_error();
    }
}

File::~File() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

std::optional<File> File::find(const std::filesystem::path& path, Links links) {
    const int descriptor = open_descriptor(path, Use::read_at_once, {.links = links});
    if (descriptor >= 0) {
        return File(descriptor);
    }
    if (errno != ENOENT && errno != ENOTDIR) {
        throw_system_error();
    }
    return std::nullopt;
}

FileStatus File::status() const {
    struct stat status{};
    if (::fstat(descriptor_, &status) != 0) {
        throw_system_error();
    }
    return to_status(status);
}

std::size_t File::read_some(char* bytes, std::size_t size) const {
    while (true) {
        if (const ssize_t count = ::read(descriptor_, bytes, size); count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (errno != EINTR) {
            throw_system_error();
        }
    }
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            throw_system_error();
        }
    }
}

void File::resize(std::size_t size) const {
    if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) {
        throw_system_error();
    }
}

void File::touch() const noexcept {
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME, &now);
    const std::array times{now, now};
    ::futimens(descriptor_, times.data());
}

void File::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) {
        throw_system_error();
    }
}

bool File::try_lock() const {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    if (errno != EWOULDBLOCK && errno != EINTR) {
        throw_system_error();
    }
    return false;
}

std::optional<FileStatus> status_of(const std::filesystem::path& path, Links links) {
    struct stat status{};
    const int flags = links == Links::refuse ? AT_SYMLINK_NOFOLLOW : 0;
    if (::fstatat(AT_FDCWD, path.c_str(), &status, flags) != 0) {
        return std::nullopt;
    }
    return to_status(status);
}

void remove_file(const std::filesystem::path& path) { std::filesystem::remove(path); }

void rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::filesystem::rename(from, to);
}

bool is_stream_name(const std::filesystem::path& path) {
    // /dev/stdout leads to a regular file when the output is redirected, and that file stays open.
    const std::string& name = path.native();
    return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/");
}

} // namespace base
