// Cuts C text into preprocessing tokens, in two steps. SplicedText removes the backslashes that
// join lines, so that the Lexer can read plain characters and hand out views of them:
//
//     #define N 1\       gives   #  define  N  12u  newline
//     2u // twelve
#pragma once

#include "compiler/preprocess/token.hpp"

#include <string_view>

namespace clc {

/// A file's text with its continued lines joined and its trigraphs replaced.
class SplicedText {
public:
    /// A place where characters were taken out.
    struct Cut {
        /// The offset in the spliced text of what follows the cut.
        std::size_t offset;
        /// True for a line break, false for the two question marks of a trigraph.
        bool is_line_break;
    };

    explicit SplicedText(std::string_view original);

    const std::string& text() const { return text_; }
    /// In order.
    const std::vector<Cut>& cuts() const { return cuts_; }

private:
    std::string text_;
    std::vector<Cut> cuts_;
};

/// A preprocessing token, at its place in the file as it was written.
struct Lexeme {
    /// Points into the SplicedText.
    std::string_view text{};
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    Token::Kind kind = Token::Kind::end;
    /// Whether blanks or a comment stand right before it.
    bool after_blank = false;
};

class Lexer {
public:
    /// `source` must outlive the lexer and its lexemes.
    explicit Lexer(const SplicedText& source) : source_(&source) {}

    /// Never fails: a character that C doesn't have is a punctuator, and a comment or a literal
    /// with no end is of the kind `unclosed`. After the last token it gives `end`.
    Lexeme next();

private:
    void skip_blanks_and_comments();
    void note_line_break(std::size_t next_line_start);
    void pass_cuts_up_to(std::size_t offset);

    const SplicedText* source_;
    std::size_t at_ = 0;
    std::size_t next_cut_ = 0;
    std::uint32_t line_ = 1;
    /// The offset of column 1. A trigraph moves it back, which may take it below zero.
    std::ptrdiff_t line_start_ = 0;
};

/// The kind and the length of the token that `text` starts with. `text` is not empty, and starts
/// with no blank and no comment.
std::pair<Token::Kind, std::size_t> first_token_of(std::string_view text);

} // namespace clc
