#include "opencl/compile/build_log.hpp"

#include "backend_kit/compiler_log.hpp"
#include "backend_kit/ptxas_log.hpp"
#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "compiler/preprocess/lexer.hpp"

namespace kiln::opencl {
namespace {

using base::npos;
using base::take_number;
using base::take_prefix;

std::optional<Diagnostic> parse_line(std::string_view line) {
    if (line.starts_with("Cannot find symbol ")) {
        return Diagnostic{.message = std::string(line)};
    }
    if (auto assembler = kit::parse_ptxas_line(line)) {
        return assembler;
    }
    return kit::parse_compiler_line(line);
}

/// The "file:line" that the `#line` directives of `text` give to one of its lines; nothing if none
/// before that line names a file.
std::optional<std::string> marked_place(std::string_view text, std::size_t line) {
    using Kind = clc::Token::Kind;
    const clc::SplicedText spliced(text);
    clc::Lexer lexer(spliced);
    std::string file;
    std::size_t marked_line = 0;
    std::vector<std::string_view> words;
    for (clc::Lexeme next = lexer.next(); next.kind != Kind::end && next.line < line;
         next = lexer.next()) {
        if (next.kind != Kind::newline) {
            words.push_back(next.text);
            continue;
        }
        const bool is_directive = words.size() > 2 && words[0] == "#" && words[1] == "line";
        if (const auto number = is_directive ? take_number(words[2]) : std::nullopt) {
            const std::size_t lines_between = line - next.line - 1;
            marked_line = *number + lines_between;
            if (words.size() > 3 && words[3].starts_with('"')) {
                file = base::unquote(words[3]);
            }
        }
        words.clear();
    }
    return file.empty() ? std::nullopt : std::optional(file + ':' + std::to_string(marked_line));
}

} // namespace

std::vector<Diagnostic> parse_log(std::string_view log) {
    std::vector<Diagnostic> diagnostics;
    for (const std::string_view line : base::split(log, '\n')) {
        if (auto diagnostic = parse_line(line)) {
            diagnostics.push_back(std::move(*diagnostic));
        }
    }
    return diagnostics;
}

std::string apply_line_marks(std::string_view log,
                             const std::map<std::string, std::string_view>& texts) {
    constexpr std::string_view included = "In file included from ";
    std::string result;
    for (const std::string_view whole : base::split(log, '\n')) {
        std::string_view line = whole;
        const bool is_include_note = take_prefix(line, included);
        std::string rewritten = std::string(whole) + '\n';
        for (std::size_t colon = line.find(':'); colon != npos; colon = line.find(':', colon + 1)) {
            const auto file = texts.find(std::string(line.substr(0, colon)));
            std::string_view rest = line.substr(colon + 1);
            const auto number = take_number(rest);
            if (file == texts.end() || !number) {
                continue;
            }
            if (const auto place = marked_place(file->second, *number)) {
                rewritten =
                    std::string(is_include_note ? included : "").append(*place).append(rest) + '\n';
            } else if (is_include_note) {
                // The includer is Kiln's own text.
                rewritten.clear();
            }
            break;
        }
        result += rewritten;
    }
    return result;
}

} // namespace kiln::opencl
