// Windows lets whoever opens a file say what others may do with it meanwhile. These files allow
// all, as on Linux. Editors, indexers and virus scanners don't, but mostly hold a file only for a
// moment, so a call that one of them is in the way of is tried again for a while.
#include "base/files/file.hpp"

#include "base/files/paths.hpp"
#include "base/files/windows/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <thread>
#include <vector>

extern "C" __declspec(dllimport) LONG NTAPI RtlGetLastNtStatus();

namespace base {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t max_piece = std::size_t{1} << 30U;

/// Whether this thread's last call failed since the file is open elsewhere. A deleted file keeps
/// its name for that long.
bool is_held_elsewhere() {
    constexpr auto delete_pending = static_cast<LONG>(0xC0000056);
    const DWORD error = ::GetLastError();
    return error == ERROR_SHARING_VIOLATION ||
           (error == ERROR_ACCESS_DENIED && ::RtlGetLastNtStatus() == delete_pending);
}

/// Returns whether `call` succeeded, and leaves its last error in place.
template <class Call, class Test> bool retry(const Call& call, const Test& is_worth_waiting) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    for (auto pause = 1ms; !call(); pause = std::min(pause * 2, 50ms)) {
        const DWORD error = ::GetLastError();
        if (!is_worth_waiting() || std::chrono::steady_clock::now() > deadline) {
            ::SetLastError(error);
            return false;
        }
        std::this_thread::sleep_for(pause);
    }
    return true;
}

bool is_missing(DWORD error) {
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ||
           error == ERROR_INVALID_NAME || error == ERROR_DIRECTORY || error == ERROR_BAD_NETPATH ||
           error == ERROR_BAD_NET_NAME;
}

DWORD flags_for(Links links) { return links == Links::refuse ? FILE_FLAG_OPEN_REPARSE_POINT : 0; }

/// Other reparse points, such as a file in the cloud, are ordinary files.
bool is_link(HANDLE file) {
    FILE_ATTRIBUTE_TAG_INFO info{};
    return ::GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info) != 0 &&
           (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(info.ReparseTag) != 0;
}

int open_descriptor(const std::filesystem::path& path, File::Use use, File::Options options) {
    struct Way {
        DWORD access;
        DWORD creation;
        /// With FILE_FLAG_BACKUP_SEMANTICS a folder can be opened too.
        DWORD flags = 0;
    };
    // In the order of File::Use.
    constexpr std::array ways{Way{GENERIC_READ, OPEN_EXISTING},
                              Way{GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS},
                              Way{GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW},
                              Way{GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_ALWAYS},
                              Way{GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS},
                              Way{GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS}};
    const Way way = ways.at(static_cast<std::size_t>(use));
    const std::wstring name = system_path(path);
    SECURITY_ATTRIBUTES* const access =
        options.readers == Readers::user_only ? user_only_access() : nullptr;
    HANDLE file = INVALID_HANDLE_VALUE;
    const auto open = [&] {
        file = ::CreateFileW(name.c_str(), way.access, share_all, access, way.creation,
                             way.flags | flags_for(options.links), nullptr);
        return file != INVALID_HANDLE_VALUE;
    };
    if (retry(open, is_held_elsewhere) && options.links == Links::refuse && is_link(file)) {
        ::CloseHandle(file);
        throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
    }
    return as_descriptor(file);
}

/// A FILETIME counts in these from the year 1601.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
constexpr std::chrono::seconds years_before_1970{11'644'473'600};

std::uint64_t whole(DWORD high, DWORD low) { return (std::uint64_t{high} << 32U) | low; }

FileStatus status_of_handle(HANDLE file) {
    FileStatus status{.kind = FileStatus::Kind::other,
                      .size = 0,
                      .modified = {},
                      .identity = {},
                      .belongs_to_user = false,
                      .others_may_write = true};
    if (::GetFileType(file) != FILE_TYPE_DISK) {
        return status;
    }
    BY_HANDLE_FILE_INFORMATION info{};
    if (::GetFileInformationByHandle(file, &info) == 0) {
        throw_system_error();
    }
    if (!is_link(file)) {
        const bool is_folder = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        status.kind = is_folder ? FileStatus::Kind::folder : FileStatus::Kind::regular;
    }
    status.size = whole(info.nFileSizeHigh, info.nFileSizeLow);
    const Ticks written(static_cast<std::int64_t>(
        whole(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime)));
    status.modified = std::chrono::system_clock::time_point(written - years_before_1970);
    status.identity = fmt::format("file {} on {}", whole(info.nFileIndexHigh, info.nFileIndexLow),
                                  info.dwVolumeSerialNumber);
    const FileAccess access = access_to(file);
    status.belongs_to_user = access.belongs_to_user;
    status.others_may_write = access.others_may_write;
    return status;
}

/// Renames as Linux does: those who have the old file open, and allow it, keep that file. Only NTFS
/// can do this.
bool rename_over_readers(const std::wstring& from, const std::wstring& to) {
    // FILE_RENAME_INFO with FileRenameInfoEx, which MinGW's headers don't have in full.
    struct Request {
        DWORD flags;
        HANDLE folder;
        DWORD name_size;
        std::array<wchar_t, 1> name;
    };
    constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr DWORD replace_as_posix = 0x3;
    const HANDLE file =
        ::CreateFileW(from.c_str(), DELETE, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const OwnedHandle owned(file);
    const auto name_size = static_cast<DWORD>(to.size() * sizeof(wchar_t));
    const Request head{replace_as_posix, nullptr, name_size, {}};
    std::vector<char> request(sizeof head + name_size);
    std::memcpy(request.data(), &head, offsetof(Request, name));
    std::memcpy(request.data() + offsetof(Request, name), to.data(), name_size);
    return ::SetFileInformationByHandle(file, rename_with_flags, request.data(),
                                        static_cast<DWORD>(request.size())) != 0;
}

} // namespace

File::File(const std::filesystem::path& path, Use use, Options options)
    : descriptor_(open_descriptor(path, use, options)) {
    if (descriptor_ == -1) {
        throw_system_error();
    }
}

File::~File() {
    if (descriptor_ != -1) {
        ::CloseHandle(as_handle(descriptor_));
    }
}

std::optional<File> File::find(const std::filesystem::path& path, Links links) {
    const int descriptor = open_descriptor(path, Use::read_at_once, {.links = links});
    if (descriptor != -1) {
        return File(descriptor);
    }
    if (!is_missing(::GetLastError())) {
        throw_system_error();
    }
    return std::nullopt;
}

FileStatus File::status() const { return status_of_handle(as_handle(descriptor_)); }

std::size_t File::read_some(char* bytes, std::size_t size) const {
    DWORD count = 0;
    const auto piece = static_cast<DWORD>(std::min(size, max_piece));
    if (::ReadFile(as_handle(descriptor_), bytes, piece, &count, nullptr) == 0 &&
        ::GetLastError() != ERROR_BROKEN_PIPE) {
        throw_system_error();
    }
    return count;
}

void File::write(std::string_view bytes) const {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const auto piece = static_cast<DWORD>(std::min(bytes.size(), max_piece));
        if (::WriteFile(as_handle(descriptor_), bytes.data(), piece, &count, nullptr) == 0) {
            throw_system_error();
        }
    }
}

void File::resize(std::size_t size) const {
    // One that was opened to append may do nothing else.
    const OwnedHandle file = own(::ReOpenFile(as_handle(descriptor_), GENERIC_WRITE, share_all, 0));
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    if (::SetFileInformationByHandle(file.get(), FileEndOfFileInfo, &end, sizeof end) == 0) {
        throw_system_error();
    }
}

void File::touch() const noexcept {
    FILETIME now{};
    ::GetSystemTimePreciseAsFileTime(&now);
    if (::SetFileTime(as_handle(descriptor_), nullptr, &now, &now) != 0) {
        return;
    }
    const HANDLE again = ::ReOpenFile(as_handle(descriptor_), FILE_WRITE_ATTRIBUTES, share_all, 0);
    if (again != INVALID_HANDLE_VALUE) {
        ::SetFileTime(again, nullptr, &now, &now);
        ::CloseHandle(again);
    }
}

void File::close() {
    if (::CloseHandle(as_handle(std::exchange(descriptor_, -1))) == 0) {
        throw_system_error();
    }
}

bool File::try_lock() const {
    // Nobody else could read a locked byte, so it is one far beyond the end.
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30U;
    if (::LockFileEx(as_handle(descriptor_), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0,
                     1, 0, &place) != 0) {
        return true;
    }
    if (::GetLastError() != ERROR_LOCK_VIOLATION) {
        throw_system_error();
    }
    return false;
}

std::optional<FileStatus> status_of(const std::filesystem::path& path, Links links) try {
    const HANDLE file = ::CreateFileW(
        system_path(path).c_str(), FILE_READ_ATTRIBUTES | READ_CONTROL, share_all, nullptr,
        OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags_for(links), nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return std::nullopt;
    }
    return status_of_handle(OwnedHandle(file).get());
} catch (const std::system_error&) {
    return std::nullopt;
}

void remove_file(const std::filesystem::path& path) {
    if (::DeleteFileW(system_path(path).c_str()) == 0 && !is_missing(::GetLastError())) {
        throw_system_error();
    }
}

void rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    const std::wstring old_name = system_path(from);
    const std::wstring new_name = system_path(to);
    const auto rename = [&] {
        return rename_over_readers(old_name, new_name) ||
               ::MoveFileExW(old_name.c_str(), new_name.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
    };
    bool is_held = false;
    // An open file is refused with the same error as a folder or a read-only file.
    const auto note_whether_held = [&] {
        const DWORD error = ::GetLastError();
        const DWORD attributes = ::GetFileAttributesW(new_name.c_str());
        const bool is_fixed =
            attributes != INVALID_FILE_ATTRIBUTES &&
            (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) != 0;
        is_held = error == ERROR_SHARING_VIOLATION || (error == ERROR_ACCESS_DENIED && !is_fixed);
        return is_held;
    };
    if (retry(rename, note_whether_held)) {
        return;
    }
    if (is_held) {
        throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
    }
    throw_system_error();
}

bool is_stream_name(const std::filesystem::path& path) {
    // The system spells NUL and CON in full as \\.\NUL and \\.\CON, and pipes are there too.
    return system_path(path).starts_with(LR"(\\.\)");
}

} // namespace base
