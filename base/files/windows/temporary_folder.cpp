#include "base/files/temporary_folder.hpp"

#include "base/bytes/digest.hpp"
#include "base/files/folders.hpp"
#include "base/files/paths.hpp"
#include "base/files/windows/system.hpp"

#include <mutex>

namespace base {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_prefix = "kiln-sources-";
/// A folder can't be locked, so this file in it is.
constexpr const char* lock_name = ".lock";

void remove_abandoned(const fs::path& root) {
    // A new folder is unlocked for a moment, so its age is looked at too.
    constexpr std::chrono::seconds min_age{10};
    for (const std::string& name : names_in(root, folder_prefix)) {
        const fs::path folder = root / name;
        const std::optional<FileStatus> status = status_of(folder, Links::refuse);
        try {
            if (status && status->kind == FileStatus::Kind::folder && status->belongs_to_user &&
                std::chrono::system_clock::now() - status->modified > min_age &&
                File(folder / lock_name, File::Use::lock).try_lock()) {
                remove_folder_quietly(folder);
            }
        } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the next one tries
        }
    }
}

} // namespace

TemporaryFolder::TemporaryFolder() try {
    const fs::path root =
        filled_text([](wchar_t* text, DWORD size) { return ::GetTempPathW(size, text); });
    const std::string name = std::string(folder_prefix) + Digest::random().hex().substr(0, 16);
    path_ = with_slashes((root / name).string());
    make_private_folder(path_);
    lock_.emplace(path_ / lock_name, File::Use::lock).try_lock();
    static std::once_flag swept;
    std::call_once(swept, remove_abandoned, root);
} catch (const std::system_error& error) {
    throw std::system_error(error.code(), "no temporary folder; set TMP");
}

TemporaryFolder::~TemporaryFolder() {
    // An open file would keep its folder from going.
    lock_.reset();
    remove_folder_quietly(path_);
}

} // namespace base
