#include "base/files/replace_file.hpp"

#include <kiln/detail/write_file.hpp>

namespace kiln::detail {

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    base::write_user_file(path, bytes);
}

} // namespace kiln::detail
