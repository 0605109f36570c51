#pragma once

#include <clc/token.hpp>

#include <map>
#include <string_view>

namespace clc {

/// The kind of token that `text`, which is not empty, spells.
Token::Kind kind_of(std::string_view text);

/// Turns the pieces that Boost.Wave emits into the parser's tokens.
class TokenCollector {
public:
    explicit TokenCollector(Tokens& tokens) : tokens_(tokens) {}

    Location locate(std::string_view file, std::size_t line, std::size_t column);

    void add(std::string_view text, Location location);
    void add_blank();
    void add_newline();
    void start_pragma(Location location);
    void finish();

private:
    bool continues_number(std::string_view text) const;
    void fold_pragma_operator();

    Tokens& tokens_;
    std::map<std::string, std::uint32_t, std::less<>> file_indices_;
    bool in_pragma_ = false;
    bool after_blank_ = true;
};

} // namespace clc
