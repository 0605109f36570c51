#pragma once

#include "compiler/preprocess/macros.hpp"

namespace clc {

/// The position in a file that is being read, and the name and line that `#line` has given it.
class OpenFile {
public:
    /// `label` is the index of the file's name in `Tokens::files`.
    OpenFile(const SplicedText& text, std::uint32_t label, Macros& macros)
        : lexer_(text), macros_(&macros), label_(label) {}

    /// The next token, on whatever line, without taking it.
    const RawToken& peek();
    /// Whether that is the `#` that starts a directive.
    bool at_directive() { return peek().is_hash() && starts_line_; }
    RawToken take();

    /// Takes the `#` and the rest of its line, and gives that rest.
    RawTokens take_directive();
    /// Passes over all up to the next directive or the end.
    void skip_to_directive();

    /// Gives the next line that number and file, as `#line` does. Call it right after
    /// `take_directive`.
    void mark_next_line(std::uint32_t line, std::uint32_t label);
    std::uint32_t label() const { return label_; }

private:
    Lexeme next_lexeme();
    Location location_of(const Lexeme& lexeme) const;

    Lexer lexer_;
    Macros* macros_;
    std::uint32_t label_;
    /// What `#line` adds to the lexer's lines, modulo 2^32.
    std::uint32_t line_shift_ = 0;
    /// The lexer's line of the last line break.
    std::uint32_t ended_line_ = 0;
    std::optional<RawToken> next_;
    /// Whether no token has been taken from this line.
    bool starts_line_ = true;
};

} // namespace clc
