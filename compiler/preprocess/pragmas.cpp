// The pragmas that are meant for the preprocessor. The others become tokens, for the parser.
#include "compiler/preprocess/directives.hpp"
#include "compiler/preprocess/keywords.hpp"
#include "compiler/preprocess/literals.hpp"

namespace clc {
namespace {

/// What the string literals among `tokens` say, joined.
std::string message_in(const RawTokens& tokens) {
    std::string message;
    for (const RawToken& token : tokens) {
        message += token.is(Token::Kind::string) ? inside_quotes(token.text) : "";
    }
    return message;
}

} // namespace

/// Takes the `("text")` after a `_Pragma`.
void Directives::pragma_operator(Location where) {
    const bool opens = expander_.next().is('(');
    const RawToken literal = expander_.next();
    if (!opens || !literal.is(Token::Kind::string) || !expander_.next().is(')')) {
        throw Error(where, "_Pragma takes a string in parentheses");
    }
    const std::string_view escaped = inside_quotes(literal.text);
    std::string text;
    for (std::size_t at = 0; at < escaped.size(); ++at) {
        const std::string_view pair = escaped.substr(at, 2);
        at += pair == "\\\"" || pair == "\\\\" ? 1U : 0U;
        text += escaped[at];
    }
    pragma(macros_.tokens_of(text, where), where);
}

void Directives::pragma(RawTokens line, Location where) {
    const std::string_view name = line.empty() ? "" : line.front().text;
    const std::string_view second = line.size() > 1 ? line[1].text : "";
    // Compilers expand macros in these alone: `FP_CONTRACT OFF` holds even if OFF is a macro.
    if (is_one_of(name, {"message", "pack", "unroll"})) {
        line.front().is_blocked = true;
        line = expander_.expand_directive(std::move(line));
    }
    if (name == "once") {
        files_.back().header->has_pragma_once = true;
    } else if (name == "push_macro" || name == "pop_macro") {
        save_or_restore_macro(line);
    } else if (name == "message" || (name == "GCC" && second == "warning")) {
        result_.warnings.emplace_back(where, message_in(line));
    } else if (name == "GCC" && second == "error") {
        throw Error(where, message_in(line));
    } else {
        result_.tokens.list.push_back({Token::Kind::pragma, spelling_of(line), where});
        if (result_.tokens.list.back().text == link_pragma) {
            start_afresh();
        }
    }
}

void Directives::save_or_restore_macro(const RawTokens& line) {
    Name& name = macros_.name(macros_.keep(message_in(line)));
    std::vector<Macro*>& saved = saved_macros_[&name];
    if (line.front().text == "push_macro") {
        saved.push_back(expander_.is_defined(name) ? name.macro : nullptr);
    } else if (!saved.empty()) {
        name.macro = saved.back();
        saved.pop_back();
    }
}

} // namespace clc
