#include "config/paths.hpp"

#include "base/files/paths.hpp"
#include "base/files/user_folders.hpp"
#include "base/processes/environment.hpp"
#include "base/text/words.hpp"

#include <algorithm>
#include <stdexcept>

namespace kiln::detail {
namespace {

std::string require_variable(const std::string& name) {
    const std::optional<std::string> value = base::environment(name);
    if (!value) {
        throw std::invalid_argument("the environment variable " + name + " is not set");
    }
    return *value;
}

std::string expand_variables(std::string_view text) {
    std::string expanded;
    if (text == "~" || base::with_slashes(std::string(text)).starts_with("~/")) {
        expanded = require_variable(base::home_variable());
        text.remove_prefix(1);
    }
    for (auto open = text.find("${"); open != std::string_view::npos; open = text.find("${")) {
        const std::size_t close = text.find('}', open);
        if (close == std::string_view::npos) {
            throw std::invalid_argument("'${' has no closing '}'");
        }
        expanded += text.substr(0, open);
        expanded += require_variable(std::string(text.substr(open + 2, close - open - 2)));
        text.remove_prefix(close + 1);
    }
    return expanded.append(text);
}

} // namespace

std::string url_scheme(std::string_view text) {
    const std::string_view word = base::leading_word(text);
    return text.substr(word.size()).starts_with("://") ? base::lower_case(word) : std::string();
}

std::filesystem::path expand_path(std::string_view text, const std::filesystem::path& folder) {
    if (text.empty() || text.find('\0') != std::string_view::npos) {
        throw std::invalid_argument("a path can't be empty or hold a NUL");
    }
    std::string expanded = expand_variables(text);
    if (!url_scheme(expanded).empty()) {
        return expanded;
    }
    const std::filesystem::path path = base::join_paths(folder, expanded);
    // Through a link, "a/.." is not where it seems to be, so such a path is left to the system.
    const bool climbs = std::ranges::find(path, "..") != path.end();
    return climbs ? path : base::normal_path(path);
}

} // namespace kiln::detail
