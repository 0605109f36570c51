#include "cache/disk_cache.hpp"

#include "api/raise.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <random>

namespace kiln::detail {
namespace {

namespace fs = std::filesystem;

constexpr unsigned format_version = 1;
/// How long to wait for another process's compile. Only a stopped process takes this long.
constexpr std::chrono::seconds lock_patience{60};

std::string header_for(const Digest& key, std::string_view payload) {
    return "KILNCACH" +
           ByteWriter().number(format_version).digest(key).digest(Digest::of(payload)).bytes();
}

constexpr std::size_t header_size = 48;

Digest random_key() {
    std::random_device random;
    std::uniform_int_distribution<std::uint64_t> any;
    return {.high = any(random), .low = any(random)};
}

/// A binary is code, so one that someone else could have written is not run.
bool is_users_own(const struct stat& status) {
    return S_ISREG(status.st_mode) && status.st_uid == ::geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// The file system's own clock is too coarse to order uses.
void mark_used(const File& file) {
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME, &now);
    const std::array times{now, now};
    ::futimens(file.descriptor(), times.data());
}

} // namespace

DiskCache::DiskCache(CacheConfig config, const Logger& logger)
    : config_(std::move(config)), logger_(logger), folder_(config_.dir) {}

std::optional<std::string> DiskCache::load(EntryKind kind, const Digest& key) const noexcept {
    if (!config_.enabled || config_.dir.empty()) {
        return std::nullopt;
    }
    try {
        const fs::path path = folder_.file(kind, key);
        const File file(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
        if (!file.is_open()) {
            return std::nullopt;
        }
        const struct stat status = file.status();
        const auto size = static_cast<std::size_t>(status.st_size);
        std::string bytes = is_users_own(status) ? file.read(size, size) : "";
        if (bytes.size() >= header_size &&
            bytes.starts_with(header_for(key, std::string_view(bytes).substr(header_size)))) {
            mark_used(file);
            return std::move(bytes.erase(0, header_size));
        }
        logger_.log(LogLevel::info, "ignoring the damaged cache entry {}", path.string());
    } catch (const std::exception& error) {
        logger_.write(LogLevel::info, error.what());
    }
    return std::nullopt;
}

void DiskCache::store(EntryKind kind, const Digest& key, std::string_view payload) noexcept {
    const std::size_t size = header_size + payload.size();
    if (size > config_.max_size || !writable()) {
        return;
    }
    fs::path temporary;
    try {
        temporary = folder_.file(EntryKind::temporary, random_key());
        const File file = File::open(temporary, O_WRONLY | O_CREAT | O_EXCL);
        file.write(header_for(key, payload));
        file.write(payload);
        mark_used(file);
        fs::rename(temporary, folder_.file(kind, key));
        folder_.added(size, config_.max_size);
    } catch (const std::system_error& error) {
        ::unlink(temporary.c_str());
        // The user deleting the cache meanwhile is nothing to warn them of.
        if (error.code() != std::errc::no_such_file_or_directory) {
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
        warn_once("there is no HOME");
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
        return "there is no HOME";
    }
    const fs::path probe = folder_.file(EntryKind::temporary, random_key());
    std::optional<std::string> reason;
    try {
        folder_.prepare();
        File::open(probe, O_WRONLY | O_CREAT | O_EXCL).write("probe");
    } catch (const std::system_error& error) {
        reason = error.code().message();
    }
    ::unlink(probe.c_str());
    return reason;
}

EntryLock DiskCache::lock(const Digest& key) noexcept {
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
