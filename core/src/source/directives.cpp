#include "source/directives.hpp"

#include "text/words.hpp"

#include <algorithm>

namespace kiln::detail {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

/// Walks over text as the preprocessor sees it: a backslash at a line's end joins two lines.
class Cursor {
public:
    explicit Cursor(std::string_view text) : text_(text), at_(after_splices(0)) {}

    bool done() const { return at_ >= text_.size(); }
    std::size_t offset() const { return at_; }
    char peek() const { return done() ? '\n' : text_[at_]; }
    void seek(std::size_t offset) { at_ = after_splices(std::min(offset, text_.size())); }

    char take() {
        const char c = peek();
        seek(at_ + 1);
        return c;
    }

    bool accept(std::string_view word) {
        const std::size_t start = at_;
        if (std::ranges::all_of(word, [&](char c) { return take() == c; })) {
            return true;
        }
        at_ = start;
        return false;
    }

private:
    std::size_t after_splices(std::size_t at) const {
        while (at < text_.size() && text_[at] == '\\') {
            const std::size_t next = text_.find_first_not_of(" \t", at + 1);
            if (next == std::string_view::npos || text_[next] != '\n') {
                break;
            }
            at = next + 1;
        }
        return at;
    }

    std::string_view text_;
    std::size_t at_;
};

class Scanner {
public:
    Scanner(std::string_view text, Language language)
        : text_(text), cursor_(text), cpp_(language == Language::cuda_cpp) {}

    std::vector<Directive> run() {
        std::vector<Directive> directives;
        std::string ignored;
        while (!cursor_.done()) {
            skip_blanks();
            const std::size_t begin = cursor_.offset();
            if (cursor_.accept("#") || cursor_.accept("%:") || (!cpp_ && cursor_.accept("?\?="))) {
                directives.push_back(read_directive(begin));
            } else {
                ignored.clear();
                read_rest_of_line(ignored);
            }
            cursor_.take();
        }
        return directives;
    }

private:
    Directive read_directive(std::size_t begin) {
        Directive directive;
        directive.begin = begin;
        const std::string_view since_last = text_.substr(counted_, begin - counted_);
        line_ += static_cast<std::size_t>(std::ranges::count(since_last, '\n'));
        counted_ = begin;
        directive.line = line_;

        skip_blanks();
        while (is_identifier_char(cursor_.peek())) {
            directive.name += cursor_.take();
        }
        skip_blanks();
        directive.column = cursor_.offset() - (text_.rfind('\n', begin) + 1) + 1;
        // In a header's name, a backslash or two slashes are ordinary characters.
        const char open = cursor_.peek();
        if (directive.name == "include" && (open == '<' || open == '"')) {
            read_quoted(directive.operand, open == '<' ? '>' : '"', /*escapes=*/false);
        }
        read_rest_of_line(directive.operand);
        directive.operand = trim(directive.operand);
        directive.end = cursor_.offset();
        return directive;
    }

    void skip_blanks() {
        while (true) {
            if (is_blank(cursor_.peek())) {
                cursor_.take();
            } else if (!skip_comment()) {
                return;
            }
        }
    }

    bool skip_comment() {
        if (cursor_.peek() != '/') {
            return false;
        }
        if (cursor_.accept("/*")) {
            while (!cursor_.done() && !cursor_.accept("*/")) {
                cursor_.take();
            }
            return true;
        }
        if (cursor_.accept("//")) {
            while (cursor_.peek() != '\n') {
                cursor_.take();
            }
            return true;
        }
        return false;
    }

    void read_rest_of_line(std::string& line) {
        for (char c = cursor_.peek(); c != '\n'; c = cursor_.peek()) {
            if (skip_comment()) {
                line += ' ';
            } else if (c == '"' || c == '\'') {
                read_quoted(line, c, /*escapes=*/true);
            } else if (is_identifier_char(c)) {
                read_word(line);
            } else {
                line += cursor_.take();
            }
        }
    }

    /// An unclosed literal, such as an apostrophe under `#if 0`, ends with its line.
    void read_quoted(std::string& line, char close, bool escapes) {
        line += cursor_.take();
        while (cursor_.peek() != '\n') {
            const char c = cursor_.take();
            line += c;
            if (c == close) {
                return;
            }
            if (escapes && c == '\\' && cursor_.peek() != '\n') {
                line += cursor_.take();
            }
        }
    }

    void read_word(std::string& line) {
        const std::size_t start = line.size();
        const bool takes_separators = cpp_ && is_digit(cursor_.peek());
        while (is_identifier_char(cursor_.peek()) || (takes_separators && cursor_.peek() == '\'')) {
            line += cursor_.take();
        }
        const std::string_view word = std::string_view(line).substr(start);
        if (cpp_ && cursor_.peek() == '"' &&
            (word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R")) {
            read_raw_string(line);
        }
    }

    void read_raw_string(std::string& line) {
        constexpr std::size_t max_delimiter = 16;
        const std::string_view literal = text_.substr(cursor_.offset());
        const std::size_t open = literal.substr(0, max_delimiter + 2).find('(');
        if (open == std::string_view::npos) {
            return;
        }
        const std::string closer = ')' + std::string(literal.substr(1, open - 1)) + '"';
        const std::size_t size = std::min(literal.find(closer), literal.size()) + closer.size();
        line += literal.substr(0, size);
        cursor_.seek(cursor_.offset() + size);
    }

    std::string_view text_;
    Cursor cursor_;
    bool cpp_;
    /// The line that the offset `counted_` is in.
    std::size_t line_ = 1;
    std::size_t counted_ = 0;
};

} // namespace

std::vector<Directive> scan_directives(std::string_view text, Language language) {
    return Scanner(text, language).run();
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
