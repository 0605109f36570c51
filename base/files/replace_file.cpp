#include "base/files/replace_file.hpp"

#include "base/bytes/digest.hpp"

namespace base {
namespace {

bool must_write_in_place(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) {
        // This includes a link to a file that isn't there yet.
        return exists(std::filesystem::symlink_status(path, ignored));
    }
    // /dev/stdout leads to a regular file when the output is redirected, and that file stays open.
    const std::string& name = path.native();
    return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/");
}

} // namespace

void replace_file(const std::filesystem::path& path, std::initializer_list<std::string_view> pieces,
                  const Replacement& how) {
    File file(how.temporary, File::Use::create, {.readers = how.readers});
    std::error_code ignored;
    try {
        if (how.permissions) {
            std::filesystem::permissions(how.temporary, *how.permissions, ignored);
        }
        for (const std::string_view piece : pieces) {
            file.write(piece);
        }
        file.touch();
        file.close();
        std::filesystem::rename(how.temporary, path);
    } catch (const std::system_error&) {
        remove_quietly(how.temporary);
        throw;
    }
}

void write_user_file(const std::filesystem::path& path, std::string_view bytes) {
    if (must_write_in_place(path)) {
        File file(path, File::Use::overwrite, {.readers = Readers::as_usual});
        file.write(bytes);
        file.close();
        return;
    }
    std::error_code ignored;
    const std::filesystem::file_status old = std::filesystem::status(path, ignored);
    const std::filesystem::path real = exists(old) ? std::filesystem::canonical(path) : path;
    replace_file(real, {bytes},
                 {.temporary = real.parent_path() / (Digest::random().hex() + ".tmp"),
                  .readers = Readers::as_usual,
                  .permissions = exists(old) ? std::optional(old.permissions()) : std::nullopt});
}

} // namespace base
