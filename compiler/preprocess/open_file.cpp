#include "compiler/preprocess/open_file.hpp"

namespace clc {

Location OpenFile::location_of(const Lexeme& lexeme) const {
    return {label_, lexeme.line + line_shift_, lexeme.column};
}

Lexeme OpenFile::next_lexeme() {
    const Lexeme lexeme = lexer_.next();
    if (lexeme.kind == Token::Kind::newline) {
        starts_line_ = true;
        ended_line_ = lexeme.line;
    } else if (lexeme.kind == Token::Kind::unclosed && lexeme.text.starts_with("/*")) {
        throw Error(location_of(lexeme), "this comment is never closed");
    }
    return lexeme;
}

const RawToken& OpenFile::peek() {
    while (!next_) {
        if (const Lexeme lexeme = next_lexeme(); lexeme.kind != Token::Kind::newline) {
            next_ = macros_->token_of(lexeme, location_of(lexeme));
            next_->after_blank = next_->after_blank || starts_line_;
        }
    }
    return *next_;
}

RawToken OpenFile::take() {
    const RawToken token = peek();
    next_.reset();
    starts_line_ = false;
    return token;
}

RawTokens OpenFile::take_directive() {
    take();
    RawTokens line;
    for (Lexeme lexeme = next_lexeme(); !starts_line_ && lexeme.kind != Token::Kind::end;
         lexeme = next_lexeme()) {
        line.push_back(macros_->token_of(lexeme, location_of(lexeme)));
    }
    return line;
}

void OpenFile::skip_to_directive() {
    while (!at_directive() && !peek().is(Token::Kind::end)) {
        take();
        while (next_lexeme().kind != Token::Kind::end && !starts_line_) {
        }
    }
}

void OpenFile::mark_next_line(std::uint32_t line, std::uint32_t label) {
    line_shift_ = line - (ended_line_ + 1);
    label_ = label;
}

} // namespace clc
