#include "cache/cache_folder.hpp"

#include "base/bytes/digest.hpp"
#include "base/files/file.hpp"
#include "base/files/folders.hpp"
#include "base/processes/this_process.hpp"
#include "cache/entry_lock.hpp"

#include <algorithm>
#include <array>

namespace kiln::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> extensions{".program", ".lookups", ".note", ".lock",
                                                     ".tmp"};
constexpr std::size_t key_digits = 32;

/// Listing the folder at every store would cost more than a compile once it is full. So each store
/// appends one byte per KiB to this file, which needs no lock. The folder is only listed when the
/// file's size says that the limit may be passed.
constexpr const char* tally_name = "tally";
constexpr std::uint64_t tally_unit = 1024;

std::uint64_t units(std::uint64_t bytes) { return (bytes + tally_unit - 1) / tally_unit; }

std::optional<EntryKind> kind_of(std::string_view name) {
    if (name.find_first_not_of("0123456789abcdef") != key_digits) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(extensions, name.substr(key_digits));
    if (found == extensions.end()) {
        return std::nullopt;
    }
    return static_cast<EntryKind>(found - extensions.begin());
}

/// Deletes what a killed process left. Returns whether `entry` is that kind of file, left or not.
bool sweep_if_transient(const CacheFolder::Entry& entry) {
    constexpr std::chrono::minutes max_temporary_age{10};
    const bool is_old = std::chrono::system_clock::now() - entry.last_use > max_temporary_age;
    if (entry.kind == EntryKind::lock) {
        const EntryLock deleted_if_free(entry.path, std::chrono::milliseconds::zero());
    } else if (entry.kind == EntryKind::temporary && is_old) {
        base::remove_quietly(entry.path);
    }
    return entry.kind == EntryKind::lock || entry.kind == EntryKind::temporary;
}

} // namespace

CacheFolder::CacheFolder(const fs::path& cache_dir)
    : path_(cache_dir / ("user-" + base::user_id())) {}

fs::path CacheFolder::file(EntryKind kind, const base::Digest& key) const {
    return path_ / key.hex().append(extensions.at(static_cast<std::size_t>(kind)));
}

void CacheFolder::prepare() const { base::make_private_folder(path_); }

std::vector<CacheFolder::Entry> CacheFolder::entries() const {
    std::vector<Entry> entries;
    for (const std::string& name : base::names_in(path_, "")) {
        const fs::path file = path_ / name;
        const std::optional<EntryKind> kind = kind_of(name);
        const auto status = kind ? base::status_of(file, base::Links::refuse) : std::nullopt;
        if (status && status->kind == base::FileStatus::Kind::regular) {
            entries.push_back({file, *kind, status->size, status->modified});
        }
    }
    return entries;
}

void CacheFolder::added(std::uint64_t size, std::uint64_t max_size) const {
    const base::File tally(path_ / tally_name, base::File::Use::append,
                           {.links = base::Links::refuse});
    const auto count = [&] { return tally.status().size; };
    const bool was_lost = count() == 0;
    tally.write(std::string(units(size), '.'));

    const std::uint64_t before = count();
    if (was_lost || before > max_size / tally_unit) {
        const std::uint64_t kept = units(evict(max_size));
        const std::uint64_t added_meanwhile = std::max(count(), before) - before;
        tally.resize(kept + added_meanwhile);
    }
}

std::uint64_t CacheFolder::evict(std::uint64_t max_size) const {
    std::vector<Entry> files = entries();
    std::erase_if(files, sweep_if_transient);
    std::ranges::sort(files, std::greater(), &Entry::last_use);

    // Going a tenth below the limit keeps the next stores from listing the folder again.
    const std::uint64_t goal = max_size - (max_size / 10);
    std::uint64_t total = 0;
    for (const Entry& file : files) {
        total += file.size;
    }
    // The newest entry stays if it fits at all.
    const auto is_too_much = [&] { return total > (files.size() > 1 ? goal : max_size); };
    for (; !files.empty() && is_too_much(); files.pop_back()) {
        base::remove_quietly(files.back().path);
        total -= files.back().size;
    }
    return total;
}

void CacheFolder::clear() const {
    for (const Entry& entry : entries()) {
        if (!sweep_if_transient(entry)) {
            base::remove_file(entry.path);
        }
    }
    base::remove_quietly(path_ / tally_name);
}

} // namespace kiln::detail
