#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace kiln::detail {

/// An open file descriptor. Failures throw std::system_error.
class File {
public:
    /// Never throws: ask `is_open`, then `errno`. A new file is private to the user.
    File(const std::filesystem::path& path, int flags) noexcept;
    File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    File& operator=(File&&) = delete;
    ~File();

    /// The same, but throws if the file can't be opened.
    static File open(const std::filesystem::path& path, int flags);

    bool is_open() const noexcept { return descriptor_ >= 0; }
    int descriptor() const noexcept { return descriptor_; }
    struct stat status() const;

    /// Reads to the end, but stops once it has more than `limit` bytes.
    std::string read(std::size_t expected_size, std::size_t limit) const;
    void write(std::string_view bytes) const;
    /// Takes an exclusive lock, which ends with the descriptor; false if another holds it.
    bool try_lock() const;

private:
    int descriptor_;
};

/// A file's real path, size and time; empty if there is no such file.
std::string file_stamp(const std::filesystem::path& path);

/// The text for an `errno` value.
std::string describe_errno(int number);

} // namespace kiln::detail
