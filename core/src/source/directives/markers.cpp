#include "source/directives/markers.hpp"

#include "base/text/words.hpp"

#include <fmt/core.h>

#include <charconv>

namespace kiln::detail::markers {
namespace {

constexpr std::string_view stop_prefix = "kiln_stop_";
constexpr std::string_view ask_prefix = "kiln_asks_";
constexpr std::string_view ask_suffix = "kiln_asked";

/// The log may have the answer twice: from the message, and from the name of the missing header.
/// An old clang drops all but ASCII from the first, and NVRTC cuts the second short.
std::optional<std::string> find_expansion(std::string_view log, std::size_t site) {
    const std::string start = fmt::format("{}{}_", ask_prefix, site);
    std::optional<std::string> longest;
    for (auto at = log.find(start); at != std::string_view::npos; at = log.find(start, at + 1)) {
        std::string_view line = log.substr(at + start.size());
        line = line.substr(0, line.find('\n'));
        if (const std::size_t end = line.rfind(ask_suffix); end != std::string_view::npos) {
            std::string text(base::trim(line.substr(0, end)));
            base::replace_all(text, "\\\"", "\"");
            longest = !longest || text.size() > longest->size() ? text : longest;
        }
    }
    return longest;
}

} // namespace

std::string label(std::string_view location) {
    std::string text(location);
    for (char& c : text) {
        c = static_cast<unsigned char>(c) < ' ' ? '?' : c;
    }
    return text;
}

std::string line_mark(std::size_t line, std::string_view location) {
    std::string escaped;
    for (const char c : label(location)) {
        // Two question marks could start a trigraph.
        if (c == '\\' || c == '"' || (c == '?' && escaped.ends_with('?'))) {
            escaped += '\\';
        }
        escaped += c;
    }
    return fmt::format("#line {} \"{}\"\n", line, escaped);
}

// A missing header is the one error after which every compiler gives up at once.
std::string stop_directive(std::size_t site) {
    return fmt::format("#include \"{}{}_\"", stop_prefix, site);
}

std::string stop_expression(std::size_t site) { return fmt::format("{}{}_()", stop_prefix, site); }

std::string sequence_header(std::size_t site, std::span<const std::string> actions,
                            std::string_view operand) {
    std::string text = "#if 0\n";
    for (std::size_t turn = 0; turn < actions.size(); ++turn) {
        text += fmt::format("#elif !defined(KILN_TURN_{0}_{1})\n#define KILN_TURN_{0}_{1}\n{2}\n",
                            site, turn, actions[turn]);
    }
    // The mark is a macro, so that a log's copy of the source line isn't taken for the answer. The
    // OpenCL plugin knows this header by its `#include KILN_`.
    return text + fmt::format("#else\n"
                              "#define KILN_MARK {0}{1}_\n"
                              "#define KILN_QUOTE_AS_IS(x) #x\n"
                              "#define KILN_QUOTE(x) KILN_QUOTE_AS_IS(x)\n"
                              "#pragma message(KILN_QUOTE(KILN_MARK {2} {3}))\n"
                              "#include KILN_QUOTE({4}{1}_ KILN_MARK {2} {3})\n"
                              "#endif\n",
                              ask_prefix, site, operand, ask_suffix, stop_prefix);
}

std::string recursion_header(std::size_t site, std::string_view action, std::size_t depth,
                             std::string_view line_mark) {
    // Clang reads on after a missing header, and would walk every path through the cycle.
    std::string text = "#if defined(KILN_RECURSION_STOPPED)\n";
    for (std::size_t level = 0; level < depth; ++level) {
        text += fmt::format("#elif !defined(KILN_OPEN_{0}_{1})\n#define KILN_OPEN_{0}_{1}\n"
                            "{2}{3}\n#undef KILN_OPEN_{0}_{1}\n",
                            site, level, line_mark, action);
    }
    return text +
           fmt::format("#else\n#define KILN_RECURSION_STOPPED\n{}\n#endif\n", stop_directive(site));
}

std::optional<Reached> find_reached(std::string_view log) {
    const std::size_t at = log.find(stop_prefix);
    if (at == std::string_view::npos) {
        return std::nullopt;
    }
    std::size_t site = 0;
    const std::string_view digits = log.substr(at + stop_prefix.size());
    if (std::from_chars(digits.data(), digits.data() + digits.size(), site).ec != std::errc()) {
        return std::nullopt;
    }
    return Reached{site, find_expansion(log, site)};
}

bool is_about_marker(std::string_view message) {
    return message.find(stop_prefix) != std::string_view::npos ||
           message.find(ask_suffix) != std::string_view::npos;
}

} // namespace kiln::detail::markers
