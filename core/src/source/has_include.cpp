#include "source/has_include.hpp"

#include "base/text/words.hpp"
#include "compiler/preprocess/lexer.hpp"

namespace kiln::detail {
namespace {

constexpr std::string_view keyword = "__has_include";
constexpr auto npos = std::string_view::npos;

std::size_t token_size(std::string_view text) { return clc::first_token_of(text).second; }

/// The length of the "( ... )" that `text` starts with, after any blanks; 0 if there is none.
std::size_t parentheses_size(std::string_view text) {
    std::size_t at = text.find_first_not_of(" \t");
    if (at == npos || text[at] != '(') {
        return 0;
    }
    for (std::size_t depth = 0; at < text.size(); at += token_size(text.substr(at))) {
        depth += text[at] == '(' ? 1U : 0U;
        if (text[at] == ')' && --depth == 0) {
            return at + 1;
        }
    }
    return 0;
}

std::string_view inside(std::string_view parentheses) {
    const std::string_view whole = base::trim(parentheses);
    return whole.empty() ? whole : base::trim(whole.substr(1, whole.size() - 2));
}

} // namespace

std::string HasIncludeRewriter::rewrite(const Directive& directive, const Answerer& answer) {
    std::string_view rest = directive.operand;
    if (wrappers_.empty() && rest.find(keyword) == npos) {
        return directive.operand;
    }
    std::string result;
    const auto copy = [&](std::size_t size) {
        result += rest.substr(0, size);
        rest.remove_prefix(size);
    };

    std::string_view macro;
    std::string_view parameter;
    if (directive.name == "define") {
        macro = base::leading_word(rest);
        copy(macro.size());
        const std::size_t size = rest.starts_with('(') ? parentheses_size(rest) : 0;
        parameter = inside(rest.substr(0, size));
        copy(size);
    }
    while (!rest.empty()) {
        const std::string_view word = base::leading_word(rest);
        const bool wrapped = wrappers_.contains(word);
        const std::size_t size =
            wrapped || word == keyword ? parentheses_size(rest.substr(word.size())) : 0;
        if (size == 0) {
            copy(token_size(rest));
            continue;
        }
        const std::string_view operand = inside(rest.substr(word.size(), size));
        rest.remove_prefix(word.size() + size);
        // A wrapper is handed the answer in place of the name, and passes it on.
        const bool passes_on = !parameter.empty() && operand == parameter;
        if (passes_on) {
            wrappers_.emplace(macro);
        }
        result += wrapped ? word : "";
        result += '(' + (passes_on ? std::string(operand) : answer(operand)) + ')';
    }
    return result;
}

} // namespace kiln::detail
