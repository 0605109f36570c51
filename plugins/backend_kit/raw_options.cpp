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

void require_whole_options(std::span<const std::string> options) {
    for (const std::string& option : options) {
        // In "-DA=1 -DB=2", all after the first "=" would silently become the value of A.
        const auto holds = [&](const char* part) { return option.find(part) != std::string::npos; };
        if (option == "-D" || option == "-U" || holds(" -D") || holds(" -U") || holds(" --")) {
            plugin::fail(ErrorCode::invalid_argument,
                         "the raw option '" + option +
                             "' must be one whole argument, such as -DN=4");
        }
    }
}

} // namespace kiln::kit
