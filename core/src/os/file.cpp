#include "os/file.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace kiln::detail {
namespace {

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

} // namespace

File::File(const std::filesystem::path& path, int flags) noexcept
    : descriptor_(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {}

File::~File() {
    if (is_open()) {
        ::close(descriptor_);
    }
}

File File::open(const std::filesystem::path& path, int flags) {
    File file(path, flags);
    if (!file.is_open()) {
        throw_errno();
    }
    return file;
}

struct stat File::status() const {
    struct stat status{};
    if (::fstat(descriptor_, &status) != 0) {
        throw_errno();
    }
    return status;
}

std::string File::read(std::size_t expected_size, std::size_t limit) const {
    std::string bytes(std::min(expected_size, limit) + 1, '\0');
    std::size_t size = 0;
    while (size <= limit) {
        if (size == bytes.size()) {
            bytes.resize(std::min((size * 2) + 4096, limit + 1));
        }
        const ssize_t count = ::read(descriptor_, bytes.data() + size, bytes.size() - size);
        if (count == 0) {
            break;
        }
        if (count > 0) {
            size += static_cast<std::size_t>(count);
        } else if (errno != EINTR) {
            throw_errno();
        }
    }
    bytes.resize(size);
    return bytes;
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            throw_errno();
        }
    }
}

bool File::try_lock() const {
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    if (errno != EWOULDBLOCK && errno != EINTR) {
        throw_errno();
    }
    return false;
}

std::string file_stamp(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    struct stat status{};
    if (error || ::stat(real.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return {};
    }
    return fmt::format("{} {} {}.{}", real.string(), status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec);
}

std::string describe_errno(int number) { return std::generic_category().message(number); }

} // namespace kiln::detail
