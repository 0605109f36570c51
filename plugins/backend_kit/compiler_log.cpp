#include "backend_kit/compiler_log.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

#include <array>

namespace kiln::kit {
namespace {

using base::npos;
using base::take_number;
using base::take_prefix;

std::optional<Severity> take_severity(std::string_view& text) {
    constexpr std::array<std::pair<std::string_view, Severity>, 4> labels{
        {{"fatal error: ", Severity::error},
         {"error: ", Severity::error},
         {"warning: ", Severity::warning},
         {"note: ", Severity::note}}};
    for (const auto& [label, severity] : labels) {
        if (take_prefix(text, label)) {
            return severity;
        }
    }
    return std::nullopt;
}

/// Takes "file:3:7: ". The file's name may itself have colons.
bool take_place(std::string_view& text, Diagnostic& diagnostic) {
    for (std::size_t colon = text.find(':'); colon != npos; colon = text.find(':', colon + 1)) {
        std::string_view rest = text.substr(colon + 1);
        const auto line = take_number(rest);
        const auto column = line && take_prefix(rest, ":") ? take_number(rest) : std::nullopt;
        if (!line || !column) {
            continue;
        }
        // PoCL adds where a macro's text came from.
        if (rest.starts_with(" <Spelling=") && rest.find(">: ") != npos) {
            rest.remove_prefix(rest.find(">: ") + 1);
        }
        if (take_prefix(rest, ": ")) {
            diagnostic.file = text.substr(0, colon);
            diagnostic.line = *line;
            diagnostic.column = *column;
            text = rest;
            return true;
        }
    }
    return false;
}

} // namespace

std::optional<Diagnostic> parse_compiler_line(std::string_view line) {
    Diagnostic diagnostic;
    std::optional<Severity> severity = take_severity(line);
    if (take_place(line, diagnostic) && !severity) {
        severity = take_severity(line);
    }
    if (!severity) {
        return std::nullopt;
    }
    diagnostic.severity = *severity;
    diagnostic.message = line;
    return diagnostic;
}

} // namespace kiln::kit
