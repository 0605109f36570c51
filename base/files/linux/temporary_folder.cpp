#include "base/files/temporary_folder.hpp"
#include "base/processes/linux/watchdog.hpp"

#include "base/files/folders.hpp"
#include "base/processes/environment.hpp"

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <vector>

namespace base {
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
    constexpr std::chrono::seconds min_age{10};
    const std::optional<FileStatus> status = status_of(folder, Links::refuse);
    if (!status || status->kind != FileStatus::Kind::folder || !status->belongs_to_user ||
        std::chrono::system_clock::now() - status->modified <= min_age) {
        return false;
    }
    const std::optional<File> opened = File::find(folder, Links::refuse);
    return opened && opened->try_lock();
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

TemporaryFolder::TemporaryFolder() {
    for (const fs::path& root : temporary_roots()) {
        std::string name = (root / folder_prefix).string() + "XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) {
            continue;
        }
        path_ = name;
        // A compiler that is being stopped at that moment may add a file, hence the second try.
        watchdog_ =
            std::make_shared<Watchdog>(R"(rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; })", name);
        try {
            lock_.emplace(path_, File::Use::read).try_lock();
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): nobody else can either
        }
        static std::once_flag swept;
        std::call_once(swept, remove_abandoned, root);
        return;
    }
    throw std::system_error(errno, std::generic_category(), "no temporary folder; set TMPDIR");
}

TemporaryFolder::~TemporaryFolder() { remove_folder_quietly(path_); }

} // namespace base
