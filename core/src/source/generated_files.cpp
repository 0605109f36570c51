#include "source/generated_files.hpp"

#include <fcntl.h>

namespace kiln::detail {

plugin::Status GeneratedFiles::write_folder(std::string& folder) noexcept {
    try {
        if (!folder_) {
            const std::filesystem::path& path = folder_.emplace().path();
            for (const File& file : files_) {
                detail::File::open(path / file.name, O_WRONLY | O_CREAT | O_EXCL).write(file.text);
            }
        }
        folder = folder_->path().string();
        return {};
    } catch (const std::exception& error) {
        folder_.reset();
        return plugin::Failure{.code = ErrorCode::source_unreadable,
                               .message = std::string("can't write the headers to a temporary "
                                                      "folder for the compiler: ") +
                                          error.what()};
    }
}

} // namespace kiln::detail
