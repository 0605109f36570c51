#include "compiler/preprocess/macros.hpp"

#include <algorithm>

namespace clc {
namespace {

/// Reads a macro's parameters and body.
class DefinitionReader {
public:
    /// `line` starts with the macro's name.
    DefinitionReader(std::span<const RawToken> line, const Name& variadic_name)
        : line_(line), variadic_name_(variadic_name) {}

    Macro read() {
        if (peek().is('(') && !peek().after_blank) {
            macro_.kind = Macro::Kind::function;
            ++at_;
            read_parameters();
        }
        macro_.body = read_parts(Place::body);
        return std::move(macro_);
    }

private:
    enum class Place : std::uint8_t { body, optional_part };

    RawToken peek() const {
        return at_ < line_.size() ? line_[at_] : RawToken{.location = line_.back().location};
    }

    bool accept(std::string_view text) {
        const bool found = peek().text == text;
        at_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void fail(const std::string& problem) const {
        throw Error(peek().location,
                    "in the macro '" + std::string(line_.front().text) + "', " + problem);
    }

    /// Takes `a, b)`, `a, ...)` and GNU's `a, rest...)`.
    void read_parameters() {
        while (!accept(")")) {
            if (!macro_.parameters.empty() && (macro_.is_variadic || !accept(","))) {
                fail("the parameters must end with ')'");
            }
            const Name* const name = peek().name;
            if (name != nullptr && !indices_.emplace(name, macro_.parameters.size()).second) {
                fail("two parameters are named '" + std::string(name->text) + "'");
            }
            at_ += name != nullptr ? 1 : 0;
            macro_.is_variadic = accept("...");
            if (name == nullptr && !macro_.is_variadic) {
                fail("a parameter's name was expected");
            }
            indices_.emplace(name != nullptr ? name : &variadic_name_, macro_.parameters.size());
            macro_.parameters.push_back(name != nullptr ? name : &variadic_name_);
        }
    }

    std::vector<Macro::Part> read_parts(Place place) {
        std::vector<Macro::Part> parts;
        std::size_t open_parentheses = 0;
        const auto at_end = [&] {
            return at_ == line_.size() ||
                   (place == Place::optional_part && open_parentheses == 0 && peek().is(')'));
        };
        while (!at_end()) {
            const bool is_pasted = accept("##") || accept("%:%:");
            if (is_pasted && (parts.empty() || at_end())) {
                fail("'##' needs something on both sides");
            }
            if (is_pasted) {
                parts.back().is_pasted_to_next = true;
            }
            open_parentheses += peek().is('(') ? 1U : 0U;
            open_parentheses -= peek().is(')') ? 1U : 0U;
            parts.push_back(read_part(place));
            parts.back().is_pasted_to_previous = is_pasted;
        }
        return parts;
    }

    Macro::Part read_part(Place place) {
        Macro::Part part{.token = line_[at_++]};
        part.is_quoted = macro_.kind == Macro::Kind::function && part.token.is_hash();
        const RawToken operand = part.is_quoted ? peek() : part.token;
        at_ += part.is_quoted && at_ < line_.size() ? 1U : 0U;
        if (const auto found = indices_.find(operand.name); found != indices_.end()) {
            part.parameter = found->second;
        } else if (macro_.is_variadic && operand.text == "__VA_OPT__") {
            if (place == Place::optional_part || !accept("(")) {
                fail("__VA_OPT__ takes parentheses, with no other __VA_OPT__ in them");
            }
            part.optional_parts = read_parts(Place::optional_part);
            if (!accept(")")) {
                fail("__VA_OPT__ must end with ')'");
            }
        } else if (part.is_quoted) {
            fail("a parameter must follow '#'");
        }
        return part;
    }

    std::span<const RawToken> line_;
    const Name& variadic_name_;
    std::size_t at_ = 1;
    Macro macro_;
    std::unordered_map<const Name*, std::size_t> indices_;
};

} // namespace

Name& Macros::name(std::string_view text) {
    return names_.try_emplace(text, Name{text}).first->second;
}

RawToken Macros::token_of(const Lexeme& lexeme, Location location) {
    return {.text = lexeme.text,
            .name = lexeme.kind == Token::Kind::identifier ? &name(lexeme.text) : nullptr,
            .location = location,
            .current_line = location.line,
            .kind = lexeme.kind,
            .after_blank = lexeme.after_blank};
}

RawTokens Macros::tokens_of(std::string_view line, Location location) {
    RawTokens tokens;
    Lexer lexer(lines_.emplace_back(line));
    for (Lexeme lexeme = lexer.next(); lexeme.kind != Token::Kind::end; lexeme = lexer.next()) {
        if (lexeme.kind != Token::Kind::newline) {
            tokens.push_back(token_of(lexeme, location));
        }
    }
    return tokens;
}

void Macros::define(std::span<const RawToken> line, Location directive) {
    Name& defined = macro_name_in(line, directive);
    if (defined.text == "defined") {
        throw Error(line.front().location, "'defined' can't be a macro's name");
    }
    defined.macro = &macros_.emplace_back(DefinitionReader(line, name("__VA_ARGS__")).read());
}

void Macros::undefine_all() {
    for (auto& [text, name] : names_) {
        name = {.text = name.text};
    }
}

void Macros::define_built_in(std::string_view text, Macro::Kind kind) {
    name(text).macro = &macros_.emplace_back(Macro{.kind = kind});
}

Name& macro_name_in(std::span<const RawToken> line, Location directive) {
    if (line.empty() || line.front().name == nullptr) {
        throw Error(line.empty() ? directive : line.front().location,
                    "a macro's name was expected");
    }
    return *line.front().name;
}

std::string spelling_of(std::span<const RawToken> tokens) {
    std::string text;
    for (const RawToken& token : tokens) {
        text.append(token.after_blank && !text.empty() ? " " : "").append(token.text);
    }
    return text;
}

} // namespace clc
