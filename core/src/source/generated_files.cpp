#include "source/generated_files.hpp"

#include "base/files/file.hpp"

namespace kiln::detail {

plugin::Status GeneratedFiles::write_folder(std::string& folder) noexcept {
    try {
        if (!folder_) {
            const std::filesystem::path& path = folder_.emplace().path();
            for (const File& file : files_) {
                base::File(path / file.name, base::File::Use::create).write(file.text);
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
