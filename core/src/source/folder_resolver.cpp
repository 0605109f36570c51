#include "os/file.hpp"
#include "source/limits.hpp"

#include <kiln/resolvers.hpp>

#include <fmt/core.h>

#include <fcntl.h>

#include <cerrno>

namespace kiln {
namespace {

namespace fs = std::filesystem;

void read_into(SourceLookup& lookup, const detail::File& file) {
    const struct stat status = file.status();
    if (S_ISDIR(status.st_mode)) {
        return;
    }
    if (!S_ISREG(status.st_mode)) {
        lookup.failed("it is not a regular file");
        return;
    }
    lookup.identity = fmt::format("inode {} on {}", status.st_ino, status.st_dev);
    lookup.found(file.read(static_cast<std::size_t>(status.st_size), detail::limits::file_size));
}

} // namespace

FolderResolver::FolderResolver(fs::path folder) : folder_(std::move(folder)) {}

void FolderResolver::find(std::string_view name, SourceLookup& lookup) const {
    lookup.location = folder_.empty() ? std::string(name) : (folder_ / name).string();
    // Opening a pipe would otherwise wait for a writer.
    const detail::File file(lookup.location, O_RDONLY | O_NONBLOCK);
    if (!file.is_open()) {
        if (errno != ENOENT && errno != ENOTDIR) {
            lookup.failed(detail::describe_errno(errno));
        }
        return;
    }
    try {
        read_into(lookup, file);
    } catch (const std::system_error& error) {
        lookup.failed(error.code().message());
    }
}

std::string FolderResolver::join(std::string_view folder, std::string_view relative) const {
    fs::path joined;
    for (const fs::path& part : fs::path(folder) / relative) {
        // ".." only cancels a real folder: after a link it leads somewhere else.
        std::error_code ignored;
        const bool cancels = part == ".." && joined.has_filename() && joined.filename() != ".." &&
                             fs::is_directory(fs::symlink_status(folder_ / joined, ignored));
        if (cancels) {
            joined = joined.parent_path();
        } else if (part != "." && !part.empty()) {
            joined /= part;
        }
    }
    return joined.generic_string();
}

} // namespace kiln
