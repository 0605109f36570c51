#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::detail {

struct EmbeddedFile {
    std::string name;
    /// Who embeds it, for messages.
    std::string owner;
    std::string bytes;
};

/// A name may come more than once, with different bytes.
std::vector<EmbeddedFile> embedded_files_ending_in(std::string_view extension);

} // namespace kiln::detail
