// Expands macros. A macro's replacement goes on a stack and is rescanned, so macros in it expand
// too. While it is on the stack its own macro is not expanded, which ends any recursion:
//
//     #define TWICE(x) (x + x)
//     #define n TWICE(n)
//     n                           gives   ( n + n )
#pragma once

#include "compiler/preprocess/macros.hpp"

#include <set>

namespace clc {

class Expander {
public:
    /// What the expander asks of the preprocessor around it.
    class Input {
    public:
        /// The file's next token, after any directives; `end` where the file ends.
        virtual RawToken next_in_file() = 0;
        /// Whether that would be `(`, with no directive before it.
        virtual bool file_goes_on_with_parenthesis() = 0;
        /// The one token that a `computed` macro or a `question` stands for.
        virtual std::string value_of(const RawToken& macro, const RawTokens& operand) = 0;

    protected:
        ~Input() = default;
    };

    /// While it lives, the expander reads a directive's tokens and then `end`, instead of the file.
    /// Each name among them that is no macro is added to `undefined_names`.
    class Directive {
    public:
        Directive(Expander& expander, RawTokens tokens);
        Directive(const Directive&) = delete;
        Directive& operator=(const Directive&) = delete;
        ~Directive();

    private:
        Expander& expander_;
        std::size_t outer_depth_;
        bool was_in_directive_;
    };

    Expander(Macros& macros, Input& input, std::set<std::string>& undefined_names)
        : macros_(macros), input_(input), undefined_names_(undefined_names) {}

    /// The next token after expansion. Throws Error for a wrong macro call, and past a limit.
    RawToken next();
    /// The next token as it stands, even if it names a macro.
    RawToken next_unexpanded();
    /// All of a directive's tokens, expanded.
    RawTokens expand_directive(RawTokens tokens);
    /// Whether `name` is a macro. If not, it goes into `undefined_names`.
    bool is_defined(const Name& name);

private:
    /// An entry of the stack: tokens that are being rescanned.
    struct Frame {
        RawTokens tokens;
        /// The macro that they replace. Null for a directive or an argument, past whose end nothing
        /// is read.
        Macro* macro = nullptr;
        std::size_t at = 0;
    };

    struct Argument {
        RawTokens tokens{};
        std::optional<RawTokens> expanded{};
    };

    /// One use of a macro.
    struct Call {
        const RawToken& name;
        const Macro& macro;
        std::vector<Argument> arguments{};
        /// The line where the call ends, which `__LINE__` gives in the macro's body.
        std::uint32_t last_line = 0;
        /// The variadic arguments are absent rather than empty: `F(a)`, not `F(a,)`.
        bool leaves_out_variadic = false;
    };

    // expander.cpp
    void push(Frame frame, Location where);
    void pop();
    bool goes_on_with_parenthesis();
    void expand(const RawToken& name, Macro& macro);
    void read_arguments(Call& call);
    RawToken compute(const RawToken& name, const Macro& macro);
    const RawTokens& expanded(Argument& argument, Location where);
    RawTokens read_to_end();
    /// Counts towards the limit on all tokens that macros make, and throws Error beyond it.
    void count_tokens(std::size_t count, Location where);

    // substitution.cpp
    RawTokens substitute(const std::vector<Macro::Part>& parts, Call& call);
    std::span<const RawToken> tokens_for(const Macro::Part& part, Call& call, RawTokens& storage);
    RawToken quote(std::span<const RawToken> tokens, const Call& call);
    RawToken paste(const RawToken& left, const RawToken& right, const Call& call);

    Macros& macros_;
    Input& input_;
    std::set<std::string>& undefined_names_;
    std::vector<Frame> frames_;
    std::size_t tokens_made_ = 0;
    bool in_directive_ = false;
    /// A macro's name had a blank before it, which passes to the next token that is read.
    bool owes_blank_ = false;
};

} // namespace clc
