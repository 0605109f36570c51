// Prints a diagnostic as a compiler would: the include chain, the place, the message, and the
// source line with a caret.
#include <kiln/error.hpp>

#include <fmt/core.h>

#include <ranges>

namespace kiln {
namespace {

std::string paint(std::string_view text, std::string_view style, bool colour) {
    return colour ? fmt::format("\033[{}m{}\033[0m", style, text) : std::string(text);
}

std::string_view style_of(Severity severity) {
    switch (severity) {
    case Severity::error:
        return "1;31";
    case Severity::warning:
        return "1;35";
    default:
        return "1;36";
    }
}

std::string place_of(const Diagnostic& diagnostic) {
    std::string place = diagnostic.file + ':';
    if (diagnostic.line != 0) {
        place += fmt::format("{}:", diagnostic.line);
    }
    if (diagnostic.line != 0 && diagnostic.column != 0) {
        place += fmt::format("{}:", diagnostic.column);
    }
    return place;
}

/// White space as wide as `text`: tabs stay, and a UTF-8 sequence counts once.
std::string blank_out(std::string_view text) {
    std::string blanks;
    for (const char byte : text) {
        const bool continuation = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
        if (!continuation) {
            blanks += byte == '\t' ? '\t' : ' ';
        }
    }
    return blanks;
}

} // namespace

const char* to_string(Severity severity) noexcept {
    switch (severity) {
    case Severity::error:
        return "error";
    case Severity::warning:
        return "warning";
    default:
        return "note";
    }
}

std::string to_string(const Diagnostic& diagnostic, bool colour) {
    std::string text;
    for (const IncludeSite& site : std::views::reverse(diagnostic.include_chain)) {
        text += fmt::format("In file included from {}:{}:\n", site.file, site.line);
    }
    if (!diagnostic.file.empty()) {
        text += paint(place_of(diagnostic), "1", colour) + ' ';
    }
    const std::string label = fmt::format("{}:", to_string(diagnostic.severity));
    text += paint(label, style_of(diagnostic.severity), colour) + ' ' + diagnostic.message;

    const std::string_view source = diagnostic.source_line;
    if (!source.empty()) {
        text += fmt::format("\n{:>5} | {}", diagnostic.line, source);
    }
    if (!source.empty() && diagnostic.column != 0) {
        text += fmt::format("\n      | {}{}", blank_out(source.substr(0, diagnostic.column - 1)),
                            paint("^", "1;32", colour));
    }
    return text;
}

} // namespace kiln
