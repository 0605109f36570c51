#include "base/files/replace_file.hpp"
#include "base/files/folders.hpp"

#include "base/bytes/digest.hpp"

namespace base {
namespace {

bool must_write_in_place(const std::filesystem::path& path) {
    if (is_stream_name(path)) {
        return true;
    }
    // This includes a link to a file that isn't there yet.
    const std::optional<FileStatus> target = status_of(path, Links::follow);
    return target ? target->kind != FileStatus::Kind::regular
                  : status_of(path, Links::refuse).has_value();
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
        rename_file(how.temporary, path);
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
    const std::filesystem::path real = real_path(path).value_or(path);
    replace_file(real, {bytes},
                 {.temporary = real.parent_path() / (Digest::random().hex() + ".tmp"),
                  .readers = Readers::as_usual,
                  .permissions = exists(old) ? std::optional(old.permissions()) : std::nullopt});
}

} // namespace base
