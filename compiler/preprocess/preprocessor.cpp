#include "compiler/preprocess/preprocessor.hpp"

#include "compiler/preprocess/directives.hpp"

#include <array>

namespace clc {
namespace {

std::string_view without_digraph(const RawToken& token) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> digraphs{
        {{"<%", "{"}, {"%>", "}"}, {"<:", "["}, {":>", "]"}}};
    if (token.is(Token::Kind::punctuator) && token.text.size() == 2) {
        for (const auto& [digraph, bracket] : digraphs) {
            if (token.text == digraph) {
                return bracket;
            }
        }
    }
    return token.text;
}

void collect_tokens(Directives& directives, std::vector<Token>& list) {
    constexpr std::size_t max_tokens = 20'000'000;
    for (RawToken token = directives.next(); !token.is(Token::Kind::end);
         token = directives.next()) {
        if (token.is(Token::Kind::unclosed)) {
            throw Error(token.location, "this quote is never closed");
        }
        if (list.size() >= max_tokens) {
            throw Error(token.location, "the program expands to more than the limit of " +
                                            std::to_string(max_tokens) + " tokens");
        }
        list.push_back({token.kind, std::string(without_digraph(token)), token.location});
    }
}

} // namespace

Preprocessed preprocess(const PreprocessorInput& input) {
    Preprocessed result;
    std::vector<Token>& list = result.tokens.list;
    // Few programs have more tokens than half their characters, and growing the list is slow.
    constexpr std::size_t most_reserved = 1'000'000;
    list.reserve(std::min(input.main.size() / 2, most_reserved));
    try {
        Directives directives(input, result);
        collect_tokens(directives, list);
    } catch (const Error& error) {
        result.error = error;
    }
    list.push_back({Token::Kind::end, "", list.empty() ? Location() : list.back().location});
    return result;
}

} // namespace clc
