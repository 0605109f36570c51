#include "os/private_folder.hpp"

#include "os/environment.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>
#include <mutex>
#include <vector>

namespace kiln::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_prefix = "kiln-sources-";

std::vector<fs::path> temporary_roots() {
    std::vector<fs::path> roots{"/tmp", "/var/tmp", "/dev/shm"};
    const std::string chosen = environment("TMPDIR").value_or("");
    if (chosen.starts_with('/') && chosen.find_first_of("\"\\\n?") == std::string::npos) {
        roots.insert(roots.begin(), chosen);
    }
    return roots;
}

bool is_abandoned(const fs::path& folder) {
    // A new folder is unlocked for a moment, so its age is looked at too.
    constexpr std::time_t min_age_seconds = 10;
    const File file(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (!file.is_open()) {
        return false;
    }
    const struct stat status = file.status();
    return status.st_uid == ::geteuid() && std::time(nullptr) - status.st_mtime > min_age_seconds &&
           file.try_lock();
}

void remove_abandoned(const fs::path& root) noexcept {
    try {
        for (const fs::directory_entry& entry : fs::directory_iterator(root)) {
            if (entry.path().filename().native().starts_with(folder_prefix) &&
                is_abandoned(entry)) {
                fs::remove_all(entry.path());
            }
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next process tries again
    }
}

} // namespace

PrivateFolder::PrivateFolder() {
    for (const fs::path& root : temporary_roots()) {
        std::string name = (root / folder_prefix).string() + "XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) {
            continue;
        }
        path_ = name;
        // A compiler that is being stopped at that moment may add a file, hence the second try.
        watchdog_.emplace(R"(rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; })", name);
        lock_.emplace(path_, O_RDONLY | O_DIRECTORY);
        try {
            lock_->try_lock();
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): nobody else can either
        }
        static std::once_flag swept;
        std::call_once(swept, remove_abandoned, root);
        return;
    }
    throw std::system_error(errno, std::generic_category(), "no temporary folder; set TMPDIR");
}

PrivateFolder::~PrivateFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace kiln::detail
