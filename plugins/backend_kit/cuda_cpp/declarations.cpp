#include "backend_kit/cuda_cpp/declarations.hpp"

#include "base/text/numbers.hpp"
#include "base/text/words.hpp"
#include "compiler/preprocess/lexer.hpp"

#include <array>
#include <span>

namespace kiln::kit {
namespace {

using base::npos;

struct Token {
    std::string_view text;
    bool is_word;
    /// As the last `#line` spelled it.
    std::string_view file;
    std::size_t line;
};

/// All tokens outside directives.
std::vector<Token> tokenize(const clc::SplicedText& spliced) {
    using Kind = clc::Token::Kind;
    clc::Lexer lexer(spliced);
    std::vector<Token> tokens;
    std::string_view file;
    // What `#line` adds to the lexer's lines, modulo 2^64.
    std::size_t line_shift = 0;
    for (clc::Lexeme next = lexer.next(); next.kind != Kind::end; next = lexer.next()) {
        if (next.text != "#") {
            if (next.kind != Kind::newline) {
                tokens.push_back(
                    {next.text, next.kind == Kind::identifier, file, next.line + line_shift});
            }
            continue;
        }
        std::vector<std::string_view> directive;
        for (next = lexer.next(); next.kind != Kind::newline && next.kind != Kind::end;
             next = lexer.next()) {
            directive.push_back(next.text);
        }
        if (directive.size() > 1 && directive[0] == "line") {
            line_shift = base::take_number(directive[1]).value_or(1) - (next.line + 1);
            file = directive.size() > 2 ? directive[2] : file;
        }
    }
    return tokens;
}

/// The index of the bracket that closes the one at `open`, or the size.
std::size_t closer_of(std::span<const Token> tokens, std::size_t open) {
    std::size_t depth = 0;
    for (std::size_t at = open; at < tokens.size(); ++at) {
        depth += tokens[at].text == "(" ? 1U : 0U;
        if (tokens[at].text == ")" && --depth == 0) {
            return at;
        }
    }
    return tokens.size();
}

/// The name that one parameter declares: its last word, if a type comes before that. It is empty
/// for "unsigned int" or "ns::Type".
std::string parameter_name(std::span<const Token> tokens) {
    constexpr std::array<std::string_view, 8> qualifiers{
        "const",    "volatile",     "struct",     "enum",
        "typename", "__restrict__", "__restrict", "__grid_constant__"};
    constexpr std::array<std::string_view, 7> type_ends{"int",    "long",   "short",   "char",
                                                        "double", "signed", "unsigned"};
    std::string_view name;
    std::size_t words = 0;
    bool is_scoped = false;
    for (std::size_t at = 0; at < tokens.size() && tokens[at].text != "=" && tokens[at].text != "[";
         ++at) {
        const std::string_view text = tokens[at].text;
        if (tokens[at].is_word && std::ranges::count(qualifiers, text) == 0) {
            name = text;
            is_scoped = at > 0 && tokens[at - 1].text == "::";
            ++words;
        } else if (text == "*" || text == ">" || text == ">>") {
            name = {};
        }
    }
    const bool is_part_of_type = words < 2 || is_scoped || std::ranges::count(type_ends, name) != 0;
    return is_part_of_type ? "" : std::string(name);
}

/// How many brackets a token opens, or closes if negative.
int depth_change(std::string_view token) {
    if (token == "(" || token == "<") {
        return 1;
    }
    if (token == ")" || token == ">") {
        return -1;
    }
    return token == ">>" ? -2 : 0;
}

std::vector<std::string> parameter_names(std::span<const Token> list) {
    std::vector<std::string> names;
    if (list.empty() || (list.size() == 1 && list[0].text == "void")) {
        return names;
    }
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= list.size(); ++at) {
        const std::string_view text = at < list.size() ? list[at].text : ",";
        depth += depth_change(text);
        if (text == "," && depth == 0) {
            names.push_back(parameter_name(list.subspan(start, at - start)));
            start = at + 1;
        }
    }
    return names;
}

/// `head` is all from the end of the last declaration up to a `{`.
std::optional<Declaration> read_kernel(std::span<const Token> head) {
    const auto position = [&](std::string_view word) {
        return static_cast<std::size_t>(std::ranges::find(head, word, &Token::text) - head.begin());
    };
    for (std::size_t at = position("__global__") + 1; at < head.size(); ++at) {
        if (head[at].text != "(") {
            continue;
        }
        const Token& name = head[at - 1];
        const std::size_t close = closer_of(head, at);
        const bool is_attribute = name.text.starts_with("__") && name.text.ends_with("__");
        if (name.is_word && !is_attribute && close < head.size()) {
            return Declaration{.name = std::string(name.text),
                               .is_template = position("template") < at,
                               .parameter_names =
                                   parameter_names(head.subspan(at + 1, close - at - 1)),
                               .file = base::unquote(name.file),
                               .line = name.line};
        }
        at = close;
    }
    return std::nullopt;
}

/// "ns::" if `head` opens the namespace ns; else nothing.
std::string scope_of(std::span<const Token> head) {
    std::string scope;
    const auto keyword = std::ranges::find(head, "namespace", &Token::text);
    if (keyword != head.end()) {
        for (const Token& token : std::span(keyword + 1, head.end())) {
            scope += token.text;
        }
    }
    return scope.empty() ? scope : scope + "::";
}

} // namespace

std::vector<Declaration> scan_declarations(std::string_view text) {
    std::vector<Declaration> declarations;
    if (text.find("__global__") == npos) {
        return declarations;
    }
    const clc::SplicedText spliced(text, clc::Dialect::cpp);
    const std::vector<Token> tokens = tokenize(spliced);
    std::vector<std::string> scopes{""};
    std::size_t start = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view token = tokens[at].text;
        if (token == "{") {
            const std::span head(tokens.data() + start, at - start);
            if (auto kernel = read_kernel(head)) {
                kernel->name.insert(0, scopes.back());
                declarations.push_back(std::move(*kernel));
            }
            scopes.push_back(scopes.back() + scope_of(head));
        } else if (token == "}" && scopes.size() > 1) {
            scopes.pop_back();
        }
        start = base::is_one_of(token, {"{", "}", ";"}) ? at + 1 : start;
    }
    return declarations;
}

std::vector<bool> constness_of_statics(std::string_view text, std::string_view name) {
    std::vector<bool> found;
    bool is_static = false;
    bool is_constexpr = false;
    bool is_const = false;
    const clc::SplicedText spliced(text.find(name) != npos ? text : "", clc::Dialect::cpp);
    for (const Token& token : tokenize(spliced)) {
        const std::string_view word = token.text;
        if (word == name && is_static) {
            found.push_back(is_const || is_constexpr);
        }
        const bool in_same_declaration = !base::is_one_of(word, {";", "{", "}", "=", "("});
        is_static = in_same_declaration && (is_static || word == "static");
        is_constexpr = in_same_declaration && (is_constexpr || word == "constexpr");
        // In `const char* p`, p itself may change.
        is_const = in_same_declaration && word != "*" && (is_const || word == "const");
    }
    return found;
}

} // namespace kiln::kit
