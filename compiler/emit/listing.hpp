#pragma once

#include "compiler/emit/literals.hpp"

#include <algorithm>
#include <span>

namespace clc {

/// Indented lines of code, with the `#line` marks that tie them to the user's source.
class Listing {
public:
    /// `files` are the names that Location::file indexes. With none, it writes no `#line` marks.
    explicit Listing(std::span<const std::string> files = {}) : files_(files) {}

    /// Makes the compiler attribute the next line to `where`.
    void locate(Location where) {
        const bool is_in_file = next_.line != 0 && where.file == next_.file;
        if (files_.empty() || where.line == 0 || (is_in_file && where.line == next_.line)) {
            return;
        }
        if (is_in_file && where.line == next_.line + 1) {
            text_ += '\n';
        } else {
            text_ += "#line " + std::to_string(where.line);
            text_ += is_in_file ? "\n" : ' ' + string_literal(files_[where.file]) + '\n';
        }
        next_ = where;
    }

    /// Makes the compiler attribute what follows to no file of the user's.
    void detach() {
        text_ += "#line 1 \"<translation>\"\n";
        next_ = {};
    }

    void line(const std::string& code) {
        text_.append(std::min(depth_, max_indentation) * 4, ' ').append(code) += '\n';
        next_.line +=
            next_.line == 0 ? 0 : 1 + static_cast<unsigned>(std::ranges::count(code, '\n'));
    }

    /// Writes `head {`, and indents what follows.
    void open(const std::string& head) {
        line(head + (head.empty() ? "{" : " {"));
        ++depth_;
    }
    /// Writes `} head {`.
    void reopen(const std::string& head) {
        close(' ' + head + " {");
        ++depth_;
    }
    /// Writes `}`, followed by `tail`.
    void close(const std::string& tail = "") {
        --depth_;
        line('}' + tail);
    }

    const std::string& text() const { return text_; }

private:
    static constexpr std::size_t max_indentation = 32;

    std::span<const std::string> files_;
    std::string text_;
    std::size_t depth_ = 0;
    /// Where the compiler takes the next line to be. Its line is 0 until the first mark.
    Location next_;
};

} // namespace clc
