#include "cuda/compile/build_log.hpp"

#include "backend_kit/ptxas_log.hpp"
#include "base/text/numbers.hpp"
#include "base/text/words.hpp"

namespace kiln::cuda {
namespace {

using base::npos;

/// Reads "error: text", "catastrophic error: text" or "warning #174-D: text".
bool read_message(std::string_view text, Diagnostic& diagnostic) {
    const std::size_t colon = text.find(": ");
    const std::string_view label = base::trim(text.substr(0, std::min(colon, text.find('#'))));
    if (colon == npos) {
        return false;
    }
    if (label.ends_with("error") || label == "Error") {
        diagnostic.severity = Severity::error;
    } else if (label.ends_with("warning") || label == "Warning") {
        diagnostic.severity = Severity::warning;
    } else if (label == "remark" || label == "note") {
        diagnostic.severity = Severity::note;
    } else {
        return false;
    }
    diagnostic.message = text.substr(colon + 2);
    return true;
}

std::optional<Diagnostic> parse_line(std::string_view line) {
    if (auto assembler = kit::parse_ptxas_line(line)) {
        return assembler;
    }
    Diagnostic diagnostic;
    // A file's name may itself have parentheses.
    for (auto open = line.find('('); open != npos; open = line.find('(', open + 1)) {
        std::string_view rest = line.substr(open + 1);
        const auto number = base::take_number(rest);
        if (number && base::take_prefix(rest, "): ") && read_message(rest, diagnostic)) {
            diagnostic.file = line.substr(0, open);
            diagnostic.line = *number;
            return diagnostic;
        }
    }
    // nvcc runs the host's preprocessor, which writes "file:line:column: ".
    for (auto colon = line.find(':'); colon != npos; colon = line.find(':', colon + 1)) {
        std::string_view rest = line.substr(colon + 1);
        const auto number = base::take_number(rest);
        if (number && base::take_prefix(rest, ":") && base::take_number(rest) &&
            base::take_prefix(rest, ": ") && read_message(rest, diagnostic)) {
            diagnostic.file = line.substr(0, colon);
            diagnostic.line = *number;
            return diagnostic;
        }
    }
    if (!base::take_prefix(line, "nvrtc: ")) {
        base::take_prefix(line, "At end of source: ");
    }
    return read_message(line, diagnostic) ? std::optional(diagnostic) : std::nullopt;
}

/// Takes in one of the indented lines below a message.
void continue_with(Diagnostic& diagnostic, std::string_view line) {
    constexpr std::size_t source_indent = 2;
    const std::string_view text = base::trim(line);
    if (text == "^") {
        const std::size_t caret = line.find('^');
        diagnostic.column = caret + 1 - std::min(source_indent, caret);
    } else if (diagnostic.column != 0 &&
               (text.starts_with("detected during") || text.starts_with("instantiation of"))) {
        diagnostic.message.append("; ").append(text);
    }
}

} // namespace

std::vector<Diagnostic> parse_log(std::string_view log) {
    std::vector<Diagnostic> diagnostics;
    for (const std::string_view line : base::split(log, '\n')) {
        if (line.starts_with(' ')) {
            if (!diagnostics.empty()) {
                continue_with(diagnostics.back(), line);
            }
        } else if (auto diagnostic = parse_line(line)) {
            diagnostics.push_back(std::move(*diagnostic));
        }
    }
    return diagnostics;
}

} // namespace kiln::cuda
