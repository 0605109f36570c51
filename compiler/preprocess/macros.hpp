// What the preprocessor's parts share: the tokens on their way through it, and the macros.
#pragma once

#include "compiler/preprocess/lexer.hpp"

#include <deque>
#include <optional>
#include <span>
#include <unordered_map>

namespace clc {

struct Macro;

/// An identifier. There is one of these for each spelling, so its macro is found with no search.
struct Name {
    std::string_view text{};
    Macro* macro = nullptr;
    /// An `#undef` has removed it, so it is undefined whatever a driver would predefine.
    bool was_undefined = false;
};

/// A token that may still be expanded. Its text belongs to a file or to the Macros.
struct RawToken {
    std::string_view text{};
    /// Null unless it is an identifier.
    Name* name = nullptr;
    Location location{};
    /// What `__LINE__` gives here. In a macro's body that is the line where the call ends.
    std::uint32_t current_line = 0;
    Token::Kind kind = Token::Kind::end;
    bool after_blank = false;
    /// It names a macro and was met while that was being expanded, so it never expands.
    bool is_blocked = false;

    bool is(Token::Kind other) const { return kind == other; }
    bool is(char punctuator) const {
        return kind == Token::Kind::punctuator && text.size() == 1 && text.front() == punctuator;
    }
    bool is_hash() const { return is('#') || text == "%:"; }
};

using RawTokens = std::vector<RawToken>;

struct Macro {
    enum class Kind : std::uint8_t {
        object,
        function,
        computed, ///< Such as `__LINE__`: the preprocessor works its value out.
        question, ///< Such as `__has_builtin(x)`: the same, for an operand.
    };

    /// One operand of the body. `#` and `##` have become its flags.
    struct Part {
        RawToken token;
        /// The index of the parameter that it names.
        std::optional<std::size_t> parameter{};
        /// For `__VA_OPT__`, what stands in its parentheses.
        std::optional<std::vector<Part>> optional_parts{};
        bool is_quoted = false;
        bool is_pasted_to_previous = false;
        bool is_pasted_to_next = false;
    };

    Kind kind = Kind::object;
    std::vector<const Name*> parameters{};
    /// The last parameter takes all the remaining arguments.
    bool is_variadic = false;
    std::vector<Part> body{};
    bool is_being_expanded = false;
};

/// Owns the names, the macros, and the text of the tokens that stand in no file. Nothing is freed
/// before the end, since a macro may be undefined among its own arguments.
class Macros {
public:
    /// `text` must live as long as this does.
    Name& name(std::string_view text);
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    RawToken token_of(const Lexeme& lexeme, Location location);
    /// The tokens of one line that stands in no file, all at `location`.
    RawTokens tokens_of(std::string_view line, Location location);

    /// Takes what follows `#define`. Throws Error, at `directive` if the line is empty.
    void define(std::span<const RawToken> line, Location directive);
    void define_built_in(std::string_view text, Macro::Kind kind);

private:
    std::unordered_map<std::string_view, Name> names_;
    std::deque<Macro> macros_;
    std::deque<std::string> texts_;
    std::deque<SplicedText> lines_;
};

/// The name that a directive such as `#ifdef` takes. Throws Error if `line` starts with none.
Name& macro_name_in(std::span<const RawToken> line, Location directive);

/// The tokens' text, with one blank wherever there were any between two.
std::string spelling_of(std::span<const RawToken> tokens);

} // namespace clc
