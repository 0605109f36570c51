#include "compiler/preprocess/lexer.hpp"

#include "base/text/words.hpp"

#include <algorithm>

namespace clc {
namespace {

constexpr bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\v' || c == '\f';
}

constexpr bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

/// The bytes of a character beyond ASCII count as letters.
constexpr bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
           is_decimal_digit(c) || static_cast<unsigned char>(c) > 127;
}

/// The character at `at`, or NUL past the end.
char character_at(std::string_view text, std::size_t at) {
    return at < text.size() ? text[at] : '\0';
}

/// What the trigraph at `at` stands for, or NUL if there is none.
char trigraph_at(std::string_view text, std::size_t at) {
    constexpr std::string_view marks = "=/'()!<>-";
    constexpr std::string_view meanings = "#\\^[]|{}~";
    const std::size_t mark =
        text.substr(at).starts_with("??") ? marks.find(character_at(text, at + 2)) : base::npos;
    return mark == base::npos ? '\0' : meanings[mark];
}

/// The length of the number that `text` starts with. Unlike in C, `0xE+1` is three tokens; C would
/// take it as one, and then refuse that.
std::size_t number_length(std::string_view text, Dialect dialect) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const std::string_view exponent_letters = is_hex ? "pP" : "eE";
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char c = text[length];
        const bool is_exponent_sign =
            (c == '+' || c == '-') && exponent_letters.find(text[length - 1]) != base::npos;
        const bool is_separator = c == '\'' && dialect == Dialect::cpp &&
                                  is_name_character(character_at(text, length + 1));
        if (!is_name_character(c) && c != '.' && !is_exponent_sign && !is_separator) {
            break;
        }
    }
    return length;
}

/// `open` is the offset of the first quote. With no second one, the token takes the rest of its
/// line.
std::pair<Token::Kind, std::size_t> quoted_token(std::string_view text, std::size_t open) {
    std::size_t at = open + 1;
    while (at < text.size() && text[at] != '\n') {
        if (text[at] == text[open]) {
            return {text[open] == '"' ? Token::Kind::string : Token::Kind::character, at + 1};
        }
        at += text[at] == '\\' && character_at(text, at + 1) != '\n' ? 2U : 1U;
    }
    return {Token::Kind::unclosed, std::min(at, text.size())};
}

/// Such as R"x(text)x", whose first quote is at `open`. It may span lines.
std::pair<Token::Kind, std::size_t> raw_string_token(std::string_view text, std::size_t open) {
    constexpr std::size_t max_delimiter = 16;
    const std::size_t delimiter = text.substr(open + 1, max_delimiter + 1).find('(');
    if (delimiter == base::npos) {
        return quoted_token(text, open);
    }
    const std::string closer = ')' + std::string(text.substr(open + 1, delimiter)) + '"';
    const std::size_t close = text.find(closer, open);
    return close == base::npos ? std::pair(Token::Kind::unclosed, text.size())
                               : std::pair(Token::Kind::string, close + closer.size());
}

std::size_t punctuator_length(std::string_view text) {
    const char first = text.front();
    const char second = character_at(text, 1);
    const auto one_or_two = [&](std::string_view seconds) -> std::size_t {
        return seconds.find(second) != base::npos ? 2 : 1;
    };
    switch (first) {
    case '<':
        return text.starts_with("<<=") ? 3 : one_or_two("<=:%");
    case '>':
        return text.starts_with(">>=") ? 3 : one_or_two(">=");
    case '%':
        return text.starts_with("%:%:") ? 4 : one_or_two("=>:");
    case '.':
        return text.starts_with("...") ? 3 : 1;
    case '-':
        return one_or_two("-=>");
    case '+':
    case '&':
    case '|':
        return second == first || second == '=' ? 2 : 1;
    case '*':
    case '/':
    case '^':
    case '=':
    case '!':
        return second == '=' ? 2 : 1;
    case '#':
        return second == '#' ? 2 : 1;
    case ':':
        return second == '>' ? 2 : 1;
    default:
        return 1;
    }
}

} // namespace

SplicedText::SplicedText(std::string_view original, Dialect dialect) : dialect_(dialect) {
    text_.reserve(original.size());
    std::size_t copied = 0;
    for (std::size_t at = 0; at < original.size(); ++at) {
        const char trigraph =
            original[at] == '?' && dialect == Dialect::opencl_c ? trigraph_at(original, at) : '\0';
        if (trigraph == '\0' && original[at] != '\\') {
            continue;
        }
        const std::size_t after = at + (trigraph != '\0' ? 3 : 1);
        // Compilers join two lines even if blanks follow the backslash.
        const bool is_backslash = trigraph == '\0' || trigraph == '\\';
        const std::size_t next = is_backslash ? original.find_first_not_of(" \t\r", after) : at;
        const bool joins_lines = character_at(original, next) == '\n';
        if (joins_lines || trigraph != '\0') {
            text_.append(original, copied, at - copied).append(joins_lines ? 0 : 1, trigraph);
            copied = joins_lines ? next + 1 : after;
            cuts_.push_back(
                {.offset = text_.size(), .original_offset = copied, .is_line_break = joins_lines});
            at = copied - 1;
        }
    }
    text_.append(original, copied);
}

std::size_t SplicedText::original_offset_of(std::string_view part) const {
    const auto offset = static_cast<std::size_t>(part.data() - text_.data());
    const auto after = std::ranges::upper_bound(cuts_, offset, {}, &Cut::offset);
    return after == cuts_.begin() ? offset
                                  : after[-1].original_offset + (offset - after[-1].offset);
}

std::pair<Token::Kind, std::size_t> first_token_of(std::string_view text, Dialect dialect) {
    const char first = text.front();
    if (is_decimal_digit(first) || (first == '.' && is_decimal_digit(character_at(text, 1)))) {
        return {Token::Kind::number, number_length(text, dialect)};
    }
    const std::size_t quote = first == 'L' ? 1 : 0;
    if (const char c = character_at(text, quote); c == '"' || c == '\'') {
        return quoted_token(text, quote);
    }
    if (is_name_character(first)) {
        const auto end = std::ranges::find_if_not(text, is_name_character);
        const std::string_view name(text.begin(), end);
        const bool opens_raw_string = dialect == Dialect::cpp &&
                                      character_at(text, name.size()) == '"' &&
                                      base::is_one_of(name, {"R", "LR", "uR", "UR", "u8R"});
        return opens_raw_string ? raw_string_token(text, name.size())
                                : std::pair(Token::Kind::identifier, name.size());
    }
    if (dialect == Dialect::cpp && text.starts_with("::")) {
        return {Token::Kind::punctuator, 2};
    }
    if (first == '\n') {
        return {Token::Kind::newline, 1};
    }
    return {Token::Kind::punctuator, punctuator_length(text)};
}

Lexeme Lexer::next() {
    const std::size_t last_end = at_;
    skip_blanks_and_comments();
    pass_cuts_up_to(at_);
    Lexeme lexeme{
        .line = line_,
        .column = static_cast<std::uint32_t>(static_cast<std::ptrdiff_t>(at_) - line_start_ + 1),
        .after_blank = at_ != last_end};
    const std::string_view rest = std::string_view(source_->text()).substr(at_);
    if (rest.empty()) {
        lexeme.text = rest;
        return lexeme;
    }
    const auto [kind, length] = rest.starts_with("/*")
                                    ? std::pair(Token::Kind::unclosed, rest.size())
                                    : first_token_of(rest, source_->dialect());
    lexeme.kind = kind;
    lexeme.text = rest.substr(0, length);
    if (kind == Token::Kind::newline || kind == Token::Kind::string) {
        advance_over_lines(at_ + length);
    } else {
        at_ += length;
    }
    return lexeme;
}

Lexeme Lexer::next_header_name() {
    Lexeme lexeme = next();
    if (!lexeme.text.starts_with('<') && !lexeme.text.starts_with('"')) {
        return lexeme;
    }
    const std::string_view rest =
        std::string_view(source_->text()).substr(at_ - lexeme.text.size());
    const std::size_t close = rest.find_first_of(rest.front() == '<' ? ">\n" : "\"\n", 1);
    if (close != base::npos && rest[close] != '\n') {
        at_ = at_ - lexeme.text.size() + close + 1;
        lexeme.text = rest.substr(0, close + 1);
        lexeme.kind = Token::Kind::string;
    }
    return lexeme;
}

/// Stops before a line break, and before a comment that has no end.
void Lexer::skip_blanks_and_comments() {
    const std::string_view text = source_->text();
    while (at_ < text.size()) {
        if (is_blank(text[at_])) {
            ++at_;
            continue;
        }
        const char second = text[at_] == '/' ? character_at(text, at_ + 1) : '\0';
        if (second == '/') {
            at_ = std::min(text.find('\n', at_), text.size());
            return;
        }
        const std::size_t close = second == '*' ? text.find("*/", at_ + 2) : base::npos;
        if (close == base::npos) {
            return;
        }
        advance_over_lines(close + 2);
    }
}

/// Moves on to `offset`, and counts the line breaks on the way.
void Lexer::advance_over_lines(std::size_t offset) {
    const std::string_view passed = std::string_view(source_->text()).substr(0, offset);
    for (auto end = passed.find('\n', at_); end != base::npos; end = passed.find('\n', end + 1)) {
        pass_cuts_up_to(end);
        note_line_break(end + 1);
    }
    at_ = offset;
}

void Lexer::note_line_break(std::size_t next_line_start) {
    ++line_;
    line_start_ = static_cast<std::ptrdiff_t>(next_line_start);
}

/// Counts the lines and columns that were taken out before `offset`.
void Lexer::pass_cuts_up_to(std::size_t offset) {
    const std::vector<SplicedText::Cut>& cuts = source_->cuts();
    for (; next_cut_ < cuts.size() && cuts[next_cut_].offset <= offset; ++next_cut_) {
        if (cuts[next_cut_].is_line_break) {
            note_line_break(cuts[next_cut_].offset);
        } else {
            line_start_ -= 2;
        }
    }
}

} // namespace clc
