// An entry is one file: "KILNCACH", the format's number, the key, a checksum of the payload, and
// the payload. An entry whose header doesn't match is treated as absent.
#include "cache/disk_cache.hpp"

#include "base/bytes/fields.hpp"
#include "base/files/file.hpp"
#include "base/files/replace_file.hpp"
#include "base/files/user_folders.hpp"
#include "errors/raise.hpp"

namespace kiln::detail {
namespace {

namespace fs = std::filesystem;

constexpr unsigned format_version = 1;
/// How long to wait for another process's compile. Only a stopped process takes this long.
constexpr std::chrono::seconds lock_patience{60};

std::string header_for(const base::Digest& key, std::string_view payload) {
    return "KILNCACH" + base::ByteWriter()
                            .number(format_version)
                            .digest(key)
                            .digest(base::Digest::of(payload))
                            .bytes();
}

constexpr std::size_t header_size = 48;

std::string why_no_folder() { return std::string("there is no ") + base::cache_variable(); }

/// A binary is code, so one that someone else could have written is not run.
bool is_trusted(const base::FileStatus& status) {
    return status.kind == base::FileStatus::Kind::regular && status.belongs_to_user &&
           !status.others_may_write;
}

} // namespace

DiskCache::DiskCache(CacheConfig config, const Logger& logger)
    : config_(std::move(config)), logger_(logger), folder_(config_.dir) {}

std::optional<std::string> DiskCache::load(EntryKind kind, const base::Digest& key) const noexcept {
    if (!config_.enabled || config_.dir.empty()) {
        return std::nullopt;
    }
    try {
        const fs::path path = folder_.file(kind, key);
        const std::optional<base::File> file = base::File::find(path, base::Links::refuse);
        if (!file) {
            return std::nullopt;
        }
        const base::FileStatus status = file->status();
        std::string bytes =
            is_trusted(status) ? file->read(/*limit=*/status.size, status.size) : "";
        if (bytes.size() >= header_size &&
            bytes.starts_with(header_for(key, std::string_view(bytes).substr(header_size)))) {
            file->touch();
            return std::move(bytes.erase(0, header_size));
        }
        logger_.log(LogLevel::info, "ignoring the damaged cache entry {}", path.string());
    } catch (const std::exception& error) {
        logger_.write(LogLevel::info, error.what());
    }
    return std::nullopt;
}

void DiskCache::store(EntryKind kind, const base::Digest& key, std::string_view payload) noexcept {
    const std::size_t size = header_size + payload.size();
    if (size > config_.max_size || !writable()) {
        return;
    }
    try {
        base::replace_file(
            folder_.file(kind, key), {header_for(key, payload), payload},
            {.temporary = folder_.file(EntryKind::temporary, base::Digest::random())});
        folder_.added(size, config_.max_size);
    } catch (const std::system_error& error) {
        // The user deleting the cache meanwhile is nothing to warn them of, nor is another process
        // that has this entry open.
        if (error.code() != std::errc::no_such_file_or_directory &&
            error.code() != std::errc::device_or_resource_busy) {
            warn_once(error.code().message());
        }
    } catch (const std::exception& error) {
        warn_once(error.what());
    }
}

bool DiskCache::writable() noexcept {
    if (!config_.enabled) {
        return false;
    }
    if (config_.dir.empty()) {
        warn_once(why_no_folder());
        return false;
    }
    try {
        folder_.prepare();
        return true;
    } catch (const std::system_error& error) {
        warn_once(error.code().message());
        return false;
    }
}

std::optional<std::string> DiskCache::why_not_writable() const {
    if (config_.dir.empty()) {
        return why_no_folder();
    }
    const fs::path probe = folder_.file(EntryKind::temporary, base::Digest::random());
    std::optional<std::string> reason;
    try {
        folder_.prepare();
        base::File(probe, base::File::Use::create).write("probe");
    } catch (const std::system_error& error) {
        reason = error.code().message();
    }
    base::remove_quietly(probe);
    return reason;
}

EntryLock DiskCache::lock(const base::Digest& key) noexcept {
    return writable() ? EntryLock(folder_.file(EntryKind::lock, key), lock_patience) : EntryLock();
}

CacheStats DiskCache::stats() const {
    CacheStats stats{.dir = config_.dir, .max_size = config_.max_size};
    if (!config_.dir.empty()) {
        for (const CacheFolder::Entry& entry : folder_.entries()) {
            stats.programs += entry.kind == EntryKind::program ? 1 : 0;
            stats.bytes += entry.size;
        }
    }
    return stats;
}

void DiskCache::clear() {
    try {
        if (!config_.dir.empty()) {
            folder_.clear();
        }
    } catch (const std::system_error& error) {
        raise(ErrorCode::invalid_config, "can't clear the cache in {}: {}", config_.dir.string(),
              error.code().message());
    }
}

void DiskCache::warn_once(std::string_view reason) noexcept {
    if (!warned_.exchange(true)) {
        const std::string where = config_.dir.empty() ? "" : " in " + config_.dir.string();
        logger_.warn("can't write the cache{}: {}. Programs will be compiled again at each run; "
                     "set KILN_CACHE_DIR to a folder that you can write to",
                     where, reason);
    }
}

} // namespace kiln::detail
