#include "base/files/file.hpp"
#include "source/limits.hpp"

#include <kiln/resolvers.hpp>

namespace kiln {
namespace {

namespace fs = std::filesystem;

void read_into(SourceLookup& lookup, const base::File& file) {
    const base::FileStatus status = file.status();
    if (status.kind == base::FileStatus::Kind::regular) {
        lookup.identity = status.identity;
        lookup.found(file.read(detail::limits::file_size, status.size));
    } else if (status.kind != base::FileStatus::Kind::folder) {
        lookup.failed("it is not a regular file");
    }
}

} // namespace

FolderResolver::FolderResolver(fs::path folder) : folder_(std::move(folder)) {}

void FolderResolver::find(std::string_view name, SourceLookup& lookup) const {
    lookup.location = folder_.empty() ? std::string(name) : (folder_ / name).string();
    try {
        if (const auto file = base::File::find(lookup.location, base::Links::follow)) {
            read_into(lookup, *file);
        }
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
