#pragma once

#include "compiler/preprocess/token.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

namespace clc {

/// The parser's position in the tokens. It steps over pragmas, and keeps what they say.
class TokenStream {
public:
    explicit TokenStream(const Tokens& tokens);

    const Token& peek(std::size_t ahead = 0) const {
        return *entries_[std::min(position_ + ahead, entries_.size() - 1)].token;
    }
    bool at(std::string_view text) const { return peek().text == text; }
    /// Whether the program ends here, or one of its linked files does.
    bool at_end() const {
        return peek().kind == Token::Kind::end || peek().kind == Token::Kind::pragma;
    }
    /// At the end of a file, moves on to the next one. Returns false if there is none.
    bool next_file();

    /// Returns the next token, and moves past it. The `end` token is returned again and again.
    const Token& take();
    /// Takes the next token if it is `text`, and says whether it was.
    bool accept(std::string_view text);
    /// Takes the next token. Throws Error unless it is `text`.
    const Token& expect(std::string_view text);
    /// Takes one token. If that opens a bracket, takes all up to its partner too.
    void skip_brackets();
    /// Throws Error at the next token.
    [[noreturn]] void fail(const std::string& message) const;
    /// Fails with "expected `what`", and says what stands there instead.
    [[noreturn]] void fail_expecting(std::string_view what) const;

    std::size_t position() const { return position_; }
    void rewind(std::size_t position) { position_ = position; }

    /// The limit that `#pragma pack` puts on fields here; 0 for none.
    std::size_t packing() const { return entries_[position_].packing; }
    /// The count of a `#pragma unroll` right before this token, as in Statement::unroll.
    std::optional<std::size_t> unroll() const { return entries_[position_].unroll; }
    /// Whether no pragma switches FP_CONTRACT off.
    bool may_contract() const { return may_contract_; }

private:
    struct Entry {
        const Token* token;
        std::uint8_t packing;
        std::optional<std::uint16_t> unroll;
    };

    std::vector<Entry> entries_;
    std::size_t position_ = 0;
    bool may_contract_ = true;
};

} // namespace clc
