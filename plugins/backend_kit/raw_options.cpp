#include "backend_kit/raw_options.hpp"

#include <kiln/plugin/status.hpp>

#include <algorithm>
#include <sstream>

namespace kiln::kit {

void refuse_file_options(std::span<const std::string> options,
                         std::initializer_list<std::string_view> prefixes) {
    for (const std::string& option : options) {
        std::istringstream words(option);
        for (std::string word; words >> word;) {
            if (std::ranges::any_of(prefixes,
                                    [&](auto prefix) { return word.starts_with(prefix); })) {
                plugin::fail(ErrorCode::invalid_argument,
                             "the raw option '" + word +
                                 "' would have the compiler read files by itself; use "
                                 "include_roots and #include");
            }
        }
    }
}

} // namespace kiln::kit
