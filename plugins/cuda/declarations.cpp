#include "cuda/declarations.hpp"

#include "shared/text.hpp"

#include <array>
#include <span>

namespace kiln::cuda {
namespace {

using shared::npos;

struct Token {
    std::string_view text;
    /// As the last `#line` spelled it.
    std::string_view file;
    std::size_t line;
};

bool is_word_char(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool is_word(std::string_view text) {
    return is_word_char(text[0]) && (text[0] < '0' || text[0] > '9');
}

std::size_t line_size(std::string_view text) {
    std::size_t end = text.find('\n');
    while (end != npos && end > 0 && text[end - 1] == '\\') {
        end = text.find('\n', end + 1);
    }
    return std::min(end, text.size());
}

std::size_t literal_size(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && text[size] != text[0] && text[size] != '\n') {
        size += text[size] == '\\' ? 2U : 1U;
    }
    return std::min(size + 1, text.size());
}

/// The length of the token, comment or directive that `text` starts with.
std::size_t piece_size(std::string_view text) {
    if (text.starts_with('#') || text.starts_with("//")) {
        return line_size(text);
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size() - 2) + 2;
    }
    if (text[0] == '"' || text[0] == '\'') {
        return literal_size(text);
    }
    const bool is_number = is_word_char(text[0]) && !is_word(text);
    const auto* const end = std::ranges::find_if_not(
        text, [&](char c) { return is_word_char(c) || (is_number && c == '\''); });
    return std::max<std::size_t>(static_cast<std::size_t>(end - text.begin()),
                                 text.starts_with("::") ? 2 : 1);
}

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    std::string_view file;
    std::size_t line = 1;
    while (!text.empty()) {
        std::string_view piece = text.substr(0, piece_size(text));
        text.remove_prefix(piece.size());
        const auto newlines = static_cast<std::size_t>(std::ranges::count(piece, '\n'));
        if (shared::take_prefix(piece, "#line ")) {
            line = shared::take_number(piece).value_or(1) - 1;
            file = piece.empty() ? file : shared::trim(piece);
        } else if (piece[0] != '#' && !piece.starts_with("//") && !piece.starts_with("/*") &&
                   !shared::trim(piece).empty()) {
            tokens.push_back({piece, file, line});
        }
        line += newlines;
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

/// The last word, if a type comes before it.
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
        if (is_word(text) && std::ranges::count(qualifiers, text) == 0) {
            name = text;
            is_scoped = at > 0 && tokens[at - 1].text == "::";
            ++words;
        } else if (text == "*" || text == ">") {
            name = {};
        }
    }
    return words < 2 || is_scoped || std::ranges::count(type_ends, name) != 0 ? ""
                                                                              : std::string(name);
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
        depth += static_cast<int>(text == "(" || text == "<") -
                 static_cast<int>(text == ")" || text == ">");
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
        if (is_word(name.text) && !is_attribute && close < head.size()) {
            return Declaration{.name = std::string(name.text),
                               .is_template = position("template") < at,
                               .parameter_names =
                                   parameter_names(head.subspan(at + 1, close - at - 1)),
                               .file = shared::unquote(name.file),
                               .line = name.line};
        }
        at = close;
    }
    return std::nullopt;
}

/// What a `{` after `head` adds to the names inside it.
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
    const std::vector<Token> tokens = tokenize(text);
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
        start = token == "{" || token == "}" || token == ";" ? at + 1 : start;
    }
    return declarations;
}

std::vector<bool> constness_of_statics(std::string_view text, std::string_view name) {
    std::vector<bool> found;
    bool is_static = false;
    bool is_constexpr = false;
    bool is_const = false;
    for (const Token& token : text.find(name) != npos ? tokenize(text) : std::vector<Token>()) {
        const std::string_view word = token.text;
        if (word == name && is_static) {
            found.push_back(is_const || is_constexpr);
        }
        const bool goes_on =
            word != ";" && word != "{" && word != "}" && word != "=" && word != "(";
        is_static = goes_on && (is_static || word == "static");
        is_constexpr = goes_on && (is_constexpr || word == "constexpr");
        // In `const char* p`, p itself may change.
        is_const = goes_on && word != "*" && (is_const || word == "const");
    }
    return found;
}

} // namespace kiln::cuda
