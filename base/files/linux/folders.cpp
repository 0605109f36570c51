#include "base/files/folders.hpp"

#include "base/files/linux/system_error.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <memory>

namespace base {

std::vector<std::string> names_in(const std::filesystem::path& folder, std::string_view prefix) {
    // std::filesystem would make a path of every entry, which takes most of the time.
    std::vector<std::string> names;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is this thread's own
    while (const dirent* const entry = stream ? ::readdir(stream.get()) : nullptr) {
        const std::string_view name = entry->d_name;
        if (name.starts_with(prefix) && name[0] != '.') {
            names.emplace_back(name);
        }
    }
    return names;
}

std::optional<std::filesystem::path> real_path(const std::filesystem::path& path) {
    // That a path isn't there takes one call to learn, where resolving it takes one per folder.
    if (::access(path.c_str(), F_OK) != 0) {
        return std::nullopt;
    }
    std::error_code failed;
    std::filesystem::path real = std::filesystem::canonical(path, failed);
    return failed ? std::nullopt : std::optional(std::move(real));
}

std::filesystem::path require_real_path(const std::filesystem::path& path) {
    return std::filesystem::canonical(path);
}

void make_folders(const std::filesystem::path& path) { std::filesystem::create_directories(path); }

void remove_folder_quietly(const std::filesystem::path& path) noexcept {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

void make_private_folder(const std::filesystem::path& path) {
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0) {
        make_folders(path.parent_path());
        const bool is_there = ::mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST;
        if (!is_there || ::lstat(path.c_str(), &status) != 0) {
            throw_system_error();
        }
    }
    if (!S_ISDIR(status.st_mode) || status.st_uid != ::geteuid()) {
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
    }
    if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
        using std::filesystem::perms;
        std::filesystem::permissions(path, perms::group_all | perms::others_all,
                                     std::filesystem::perm_options::remove);
    }
}

} // namespace base
