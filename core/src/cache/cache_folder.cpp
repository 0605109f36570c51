#include "cache/cache_folder.hpp"

#include "cache/entry_lock.hpp"
#include "os/file.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>

namespace kiln::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> extensions{".program", ".lookups", ".note", ".lock",
                                                     ".tmp"};
constexpr std::size_t key_digits = 32;
constexpr std::int64_t ns_per_second = 1'000'000'000;

/// Listing the folder at every store would cost more than a compile once it is full. So a file
/// grows by one byte per unit stored, which needs no lock, and its size says when to look.
constexpr const char* tally_name = "tally";
constexpr std::uint64_t tally_unit = 1024;

std::uint64_t units(std::uint64_t bytes) { return (bytes + tally_unit - 1) / tally_unit; }

std::optional<EntryKind> kind_of(std::string_view name) {
    if (name.find_first_not_of("0123456789abcdef") != key_digits) {
        return std::nullopt;
    }
    const auto* const found = std::ranges::find(extensions, name.substr(key_digits));
    if (found == extensions.end()) {
        return std::nullopt;
    }
    return static_cast<EntryKind>(found - extensions.begin());
}

/// Deletes what a killed process left. Returns whether `entry` is that kind of file, left or not.
bool sweep_if_transient(const CacheFolder::Entry& entry) {
    constexpr std::int64_t max_temporary_age_seconds = 600;
    const std::int64_t age_seconds = std::time(nullptr) - (entry.last_use_ns / ns_per_second);
    if (entry.kind == EntryKind::lock) {
        const EntryLock deleted_if_free(entry.path, {});
    } else if (entry.kind == EntryKind::temporary && age_seconds > max_temporary_age_seconds) {
        ::unlink(entry.path.c_str());
    }
    return entry.kind == EntryKind::lock || entry.kind == EntryKind::temporary;
}

} // namespace

CacheFolder::CacheFolder(const fs::path& cache_dir)
    : path_(cache_dir / fmt::format("user-{}", ::geteuid())) {}

fs::path CacheFolder::file(EntryKind kind, const Digest& key) const {
    return path_ / key.hex().append(extensions.at(static_cast<std::size_t>(kind)));
}

void CacheFolder::prepare() const {
    struct stat status{};
    if (::lstat(path_.c_str(), &status) != 0) {
        fs::create_directories(path_.parent_path());
        if ((::mkdir(path_.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
            ::lstat(path_.c_str(), &status) != 0) {
            throw std::system_error(errno, std::generic_category());
        }
    }
    if (!S_ISDIR(status.st_mode) || status.st_uid != ::geteuid()) {
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
    }
    if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
        fs::permissions(path_, fs::perms::group_all | fs::perms::others_all,
                        fs::perm_options::remove);
    }
}

std::vector<CacheFolder::Entry> CacheFolder::entries() const {
    std::vector<Entry> entries;
    std::error_code no_folder;
    for (const fs::directory_entry& file : fs::directory_iterator(path_, no_folder)) {
        const std::optional<EntryKind> kind = kind_of(file.path().filename().native());
        struct stat status{};
        if (kind && ::lstat(file.path().c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
            entries.push_back({file.path(), *kind, static_cast<std::uint64_t>(status.st_size),
                               (status.st_mtim.tv_sec * ns_per_second) + status.st_mtim.tv_nsec});
        }
    }
    return entries;
}

void CacheFolder::added(std::uint64_t size, std::uint64_t max_size) const {
    const File tally = File::open(path_ / tally_name, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);
    const auto count = [&] { return static_cast<std::uint64_t>(tally.status().st_size); };
    const bool was_lost = count() == 0;
    tally.write(std::string(units(size), '.'));

    const std::uint64_t before = count();
    if (was_lost || before > max_size / tally_unit) {
        const std::uint64_t kept = units(evict(max_size));
        const std::uint64_t added_meanwhile = std::max(count(), before) - before;
        if (::ftruncate(tally.descriptor(), static_cast<off_t>(kept + added_meanwhile)) != 0) {
            throw std::system_error(errno, std::generic_category());
        }
    }
}

std::uint64_t CacheFolder::evict(std::uint64_t max_size) const {
    std::vector<Entry> files = entries();
    std::erase_if(files, sweep_if_transient);
    std::ranges::sort(files, std::greater(), &Entry::last_use_ns);

    // Going a tenth below the limit keeps the next stores from listing the folder again.
    const std::uint64_t goal = max_size - (max_size / 10);
    std::uint64_t total = 0;
    for (const Entry& file : files) {
        total += file.size;
    }
    for (; !files.empty() && total > (files.size() > 1 ? goal : max_size); files.pop_back()) {
        ::unlink(files.back().path.c_str());
        total -= files.back().size;
    }
    return total;
}

void CacheFolder::clear() const {
    for (const Entry& entry : entries()) {
        if (!sweep_if_transient(entry)) {
            fs::remove(entry.path);
        }
    }
    ::unlink((path_ / tally_name).c_str());
}

} // namespace kiln::detail
