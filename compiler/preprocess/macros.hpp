// What the preprocessor's parts share: the tokens on their way through it, and the macros.
#pragma once

#include "compiler/preprocess/lexer.hpp"

#include <deque>
#include <optional>
#include <span>
#include <unordered_map>

namespace clc {

struct Macro;

/// An interned identifier. There is one for each spelling, so a token finds its macro with no
/// search.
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
    /// It named a macro while that macro was being expanded, so it must never be expanded.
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
        question, ///< Such as `__has_builtin(x)`: computed, from an operand.
    };

    /// One token or parameter of the body. The operators `#` and `##` are not parts, but flags on
    /// their operands.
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
    /// The one Name of that spelling. `text` must live as long as this object does.
    Name& name(std::string_view text);
    /// Stores `text` for as long as this object lives.
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    RawToken token_of(const Lexeme& lexeme, Location location);
    /// The tokens of one line that stands in no file, all at `location`.
    RawTokens tokens_of(std::string_view line, Location location);

    /// Defines a macro from the tokens after `#define`. Throws Error, at `directive` if there are
    /// none.
    void define(std::span<const RawToken> line, Location directive);
    void define_built_in(std::string_view text, Macro::Kind kind);
    void undefine_all();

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
