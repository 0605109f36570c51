#include "source/directives/directives.hpp"

#include "compiler/preprocess/lexer.hpp"

namespace kiln::detail {
namespace {

/// A comment with no end takes the rest of the file.
bool ends_line(const clc::Lexeme& lexeme) {
    return lexeme.kind == clc::Token::Kind::newline || lexeme.kind == clc::Token::Kind::end ||
           lexeme.text.starts_with("/*");
}

/// Takes the rest of the line after `hash`, with its line break.
Directive read_directive(const clc::Lexeme& hash, const clc::SplicedText& text, clc::Lexer& lexer) {
    Directive directive;
    directive.begin = text.original_offset_of(hash.text);
    directive.line = hash.line;
    clc::Lexeme next = lexer.next();
    if (next.kind == clc::Token::Kind::identifier) {
        directive.name = next.text;
        next = directive.name == "include" ? lexer.next_header_name() : lexer.next();
    }
    directive.column = next.column;
    for (; !ends_line(next); next = lexer.next()) {
        directive.operand.append(next.after_blank && !directive.operand.empty() ? " " : "");
        directive.operand.append(next.text);
    }
    directive.end = text.original_offset_of(next.text);
    return directive;
}

} // namespace

std::vector<Directive> scan_directives(std::string_view text, Language language) {
    const clc::SplicedText spliced(text, language == Language::cuda_cpp ? clc::Dialect::cpp
                                                                        : clc::Dialect::opencl_c);
    clc::Lexer lexer(spliced);
    std::vector<Directive> directives;
    for (clc::Lexeme first = lexer.next(); first.kind != clc::Token::Kind::end;
         first = lexer.next()) {
        if (first.text == "#" || first.text == "%:") {
            directives.push_back(read_directive(first, spliced, lexer));
            continue;
        }
        for (clc::Lexeme next = first; !ends_line(next);) {
            next = lexer.next();
        }
    }
    return directives;
}

std::optional<HeaderName> parse_header_name(std::string_view text) {
    const bool angled = text.starts_with('<');
    if (!angled && !text.starts_with('"')) {
        return std::nullopt;
    }
    const std::size_t close = text.find(angled ? '>' : '"', 1);
    if (close == std::string_view::npos || close == 1) {
        return std::nullopt;
    }
    return HeaderName{.name = std::string(text.substr(1, close - 1)), .angled = angled};
}

} // namespace kiln::detail
