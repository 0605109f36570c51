// The lexer for everything in Kiln that reads C or C++. It works in two steps. SplicedText takes
// out each backslash that joins two lines, so that the Lexer can read plain characters and hand out
// views of them:
//
//     #define N 12u // twelve      gives      #  define  N  12u  newline
#pragma once

#include "compiler/preprocess/token.hpp"

#include <string_view>

namespace clc {

/// The language to read. Unlike OpenCL C, C++ has no trigraphs, and has raw strings, `::` and
/// apostrophes between digits.
enum class Dialect : std::uint8_t { opencl_c, cpp };

/// A file's text with its continued lines joined and its trigraphs replaced.
class SplicedText {
public:
    /// A place where characters were taken out.
    struct Cut {
        /// The offset in the spliced text of what follows the cut.
        std::size_t offset;
        /// The offset of that same character in the original text.
        std::size_t original_offset;
        /// True for a line break, false for the two question marks of a trigraph.
        bool is_line_break;
    };

    explicit SplicedText(std::string_view original, Dialect dialect = Dialect::opencl_c);

    const std::string& text() const { return text_; }
    /// The cuts in order, from which the lexer restores the original lines and columns.
    const std::vector<Cut>& cuts() const { return cuts_; }
    Dialect dialect() const { return dialect_; }
    /// Where `part`, a view of `text()`, starts in the original.
    std::size_t original_offset_of(std::string_view part) const;

private:
    std::string text_;
    std::vector<Cut> cuts_;
    Dialect dialect_;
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

    /// The next token, or `end` after the last. It never fails: a character that C doesn't have is
    /// a punctuator, and a comment or a literal with no end is of the kind `unclosed`.
    Lexeme next();
    /// Like `next`, for the token after `#include`, where `<a//b.h>` and `"a\"` are each one
    /// string.
    Lexeme next_header_name();

private:
    void advance_over_lines(std::size_t offset);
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

/// The kind and the length of the token that `text`, which is not empty, starts with. A blank
/// counts as a punctuator.
std::pair<Token::Kind, std::size_t> first_token_of(std::string_view text,
                                                   Dialect dialect = Dialect::opencl_c);

} // namespace clc
