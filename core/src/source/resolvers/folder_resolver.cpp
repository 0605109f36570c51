#include "base/files/file.hpp"
#include "base/files/paths.hpp"
#include "base/text/words.hpp"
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
    lookup.location =
        folder_.empty() ? std::string(name) : base::join_paths(folder_, name).string();
    try {
        if (const auto file = base::File::find(lookup.location, base::Links::follow)) {
            read_into(lookup, *file);
        }
    } catch (const std::system_error& error) {
        lookup.failed(error.code().message());
    }
}

std::string FolderResolver::join(std::string_view folder, std::string_view relative) const {
    const std::string whole = base::with_slashes(base::join_paths(folder, relative).string());
    const std::string root = whole.substr(0, base::root_length(whole));
    std::vector<std::string> parts;
    const auto joined = [&] { return root + base::join(parts, "/"); };
    // ".." only cancels a real folder: after a link it leads somewhere else.
    const auto ends_in_real_folder = [&] {
        const auto status =
            base::status_of(base::join_paths(folder_, joined()), base::Links::refuse);
        return status && status->kind == base::FileStatus::Kind::folder;
    };
    for (const std::string_view part :
         base::split(std::string_view(whole).substr(root.size()), '/')) {
        if (part == ".." && !parts.empty() && parts.back() != ".." && ends_in_real_folder()) {
            parts.pop_back();
        } else if (part != "." && !part.empty()) {
            parts.emplace_back(part);
        }
    }
    return joined();
}

} // namespace kiln
