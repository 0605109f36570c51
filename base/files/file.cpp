// The part of file.hpp that is the same on every system.
#include "base/files/file.hpp"

#include "base/files/folders.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace base {

std::string File::read(std::size_t limit, std::optional<std::size_t> known_size) const {
    // The size is only a first guess: a pipe has none, and a file may grow.
    std::string bytes(std::min(known_size ? *known_size : status().size, limit) + 1, '\0');
    std::size_t size = 0;
    while (size <= limit) {
        if (size == bytes.size()) {
            bytes.resize(std::min((size * 2) + 4096, limit + 1));
        }
        const std::size_t count = read_some(bytes.data() + size, bytes.size() - size);
        if (count == 0) {
            break;
        }
        size += count;
    }
    bytes.resize(size);
    return bytes;
}

void remove_quietly(const std::filesystem::path& path) noexcept {
    try {
        remove_file(path);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): that is what it is for
    }
}

std::string file_stamp(const std::filesystem::path& path) {
    const std::optional<std::filesystem::path> real = real_path(path);
    const std::optional<FileStatus> status = real ? status_of(*real, Links::follow) : std::nullopt;
    if (!status || status->kind != FileStatus::Kind::regular) {
        return {};
    }
    return fmt::format("{} {} {}", real->string(), status->size,
                       status->modified.time_since_epoch().count());
}

} // namespace base
