#pragma once

#include "base/bytes/digest.hpp"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace kiln::detail {

enum class EntryKind : std::uint8_t {
    program,
    lookups, ///< The include lookups that a program made when it was last compiled.
    note,    ///< What a plugin asked to have remembered.
    lock,
    temporary,
};

/// The user's own folder inside the cache's: the names of its files, and the room they take.
/// Failures throw std::system_error.
class CacheFolder {
public:
    struct Entry {
        std::filesystem::path path;
        EntryKind kind;
        std::uint64_t size;
        std::chrono::system_clock::time_point last_use;
    };

    explicit CacheFolder(const std::filesystem::path& cache_dir);

    std::filesystem::path file(EntryKind kind, const base::Digest& key) const;
    /// Creates the folder, and makes sure that nobody else can write to it.
    void prepare() const;
    /// Kiln's own files, and no others.
    std::vector<Entry> entries() const;

    /// Accounts for a new file, and deletes the least recently used ones if there is too much.
    void added(std::uint64_t size, std::uint64_t max_size) const;
    void clear() const;

private:
    std::uint64_t evict(std::uint64_t max_size) const;

    std::filesystem::path path_;
};

} // namespace kiln::detail
