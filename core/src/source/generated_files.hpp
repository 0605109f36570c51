#pragma once

#include "base/files/temporary_folder.hpp"

#include <kiln/plugin/compiler.hpp>

#include <optional>
#include <vector>

namespace kiln::detail {

/// The files that a backend's compiler is given.
class GeneratedFiles final : public plugin::Sources {
public:
    struct File {
        std::string name;
        std::string text;
    };

    explicit GeneratedFiles(std::vector<File> files) : files_(std::move(files)) {}

    std::size_t count() const noexcept override { return files_.size(); }
    const std::string& name(std::size_t file) const noexcept override { return files_[file].name; }
    const std::string& text(std::size_t file) const noexcept override { return files_[file].text; }
    plugin::Status write_folder(std::string& folder) noexcept override;

private:
    std::vector<File> files_;
    std::optional<base::TemporaryFolder> folder_;
};

} // namespace kiln::detail
