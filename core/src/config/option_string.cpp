// BuildOptions::parse.
#include "base/text/words.hpp"
#include "errors/raise.hpp"

#include <kiln/detail/opencl_options.hpp>

#include <cctype>
#include <utility>

namespace kiln {
namespace {

/// Cuts at blanks, except between quotes, which are dropped. A backslash before a quote or a blank
/// makes that plain; any other stays, as in a Windows path.
std::vector<std::string> option_words(std::string_view text) {
    std::vector<std::string> words;
    bool is_in_word = false;
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char next = text[at];
        if (!is_quoted && std::isspace(static_cast<unsigned char>(next)) != 0) {
            is_in_word = false;
            continue;
        }
        if (!std::exchange(is_in_word, true)) {
            words.emplace_back();
        }
        if (base::is_one_of(text.substr(at, 2), {"\\\"", "\\ "})) {
            words.back() += text[++at];
        } else if (next == '"') {
            is_quoted = !is_quoted;
        } else {
            words.back() += next;
        }
    }
    if (is_quoted) {
        detail::raise(ErrorCode::invalid_argument, "a quote in the options is never closed: {}",
                      text);
    }
    return words;
}

/// Takes -D, -U or -I, whose `value` may have been a word of its own. The last one for a macro
/// wins.
void read_with_value(char letter, const std::string& value, BuildOptions& options) {
    const std::size_t equals = value.find('=');
    const std::string name = value.substr(0, equals);
    if (letter == 'I') {
        options.include_roots.emplace_back(value);
    } else if (letter == 'U') {
        options.defines.erase(value);
        options.undefines.push_back(value);
    } else {
        options.defines[name] = equals == std::string::npos ? "1" : value.substr(equals + 1);
        std::erase(options.undefines, name);
    }
}

void read_switch(const std::string& word, BuildOptions& options) {
    const bool is_standard = detail::read_opencl_option(word, options);
    const bool is_vendors =
        std::ranges::any_of(std::array{"-cl-nv-", "-cl-intel-", "-cl-arm-", "-qcom-"},
                            [&](const char* start) { return word.starts_with(start); });
    if (word == "-w" || word == "-Werror") {
        (word == "-w" ? options.no_warnings : options.warnings_as_errors) = true;
    } else if (word == "-g") {
        options.line_info = true;
    } else if (is_vendors || word == "-cl-fp32-correctly-rounded-divide-sqrt") {
        // A translated program divides correctly anyway.
        options.raw_options["opencl"].push_back(word);
    } else if (!is_standard) {
        detail::raise(ErrorCode::invalid_argument,
                      "'{}' is no build option of OpenCL; pass what is meant for one backend's "
                      "compiler in 'raw_options'",
                      word);
    }
}

} // namespace

BuildOptions BuildOptions::parse(std::string_view text) {
    BuildOptions options;
    const std::vector<std::string> words = option_words(text);
    for (auto word = words.begin(); word != words.end(); ++word) {
        const std::string start = word->substr(0, 2);
        if (!base::is_one_of(start, {"-D", "-U", "-I"})) {
            read_switch(*word, options);
        } else if (word->size() > 2) {
            read_with_value(start[1], word->substr(2), options);
        } else if (++word != words.end()) {
            read_with_value(start[1], *word, options);
        } else {
            detail::raise(ErrorCode::invalid_argument, "the option '{}' needs a value", start);
        }
    }
    return options;
}

} // namespace kiln
