#pragma once

#include "compiler/preprocess/expander.hpp"
#include "compiler/preprocess/open_file.hpp"
#include "compiler/preprocess/preprocessor.hpp"

namespace clc {

/// Reads the files, obeys their directives, and hands the other tokens to its expander. All its
/// functions throw Error.
class Directives final : private Expander::Input {
public:
    /// Pragmas, warnings and the files' names go straight into `result`.
    Directives(const PreprocessorInput& input, Preprocessed& result);
    Directives(const Directives&) = delete;
    Directives& operator=(const Directives&) = delete;
    ~Directives() = default;

    /// The program's next token, fully expanded; `end` after the last.
    RawToken next();

private:
    struct Header {
        SplicedText text;
        bool has_pragma_once = false;
        /// Its include guard, if the whole header stands in one `#ifndef`. While that macro is
        /// defined, the header is not read again.
        const Name* guard = nullptr;
    };

    /// An `#if` whose `#endif` has not come yet.
    struct Conditional {
        Location location;
        bool has_taken_branch = false;
        bool has_else = false;
        /// The macro that it tests, while it may still be an include guard: an `#ifndef` that
        /// starts its file and has no other branch.
        const Name* guard = nullptr;
    };

    /// An entry of the include stack.
    struct File {
        OpenFile position;
        Header* header;
        std::vector<Conditional> conditionals{};
        /// Whether nothing has come yet that rules out an include guard.
        bool is_at_start = true;
    };

    // directives.cpp
    RawToken next_in_file() override;
    bool file_goes_on_with_parenthesis() override;
    /// A file's "label": the index of its name in `Tokens::files`, to which a new name is added.
    std::uint32_t label_of(std::string_view file);
    /// Leaves only the macros that a program starts with, and forgets which headers were read.
    void start_afresh();
    void open(std::string_view name, std::string_view text, Location where);
    void obey_directive();
    std::string header_name(RawTokens line, Location where);
    void include(RawTokens line, Location where);
    void mark_line(RawTokens line, Location where);

    // conditionals.cpp
    bool holds(const RawToken& directive, RawTokens line);
    void obey_conditional(const RawToken& directive, RawTokens line);
    bool enters_branch(const RawToken& directive, RawTokens line);

    // pragmas.cpp
    void pragma_operator(Location where);
    void pragma(RawTokens line, Location where);
    void save_or_restore_macro(const RawTokens& line);

    // built_in_macros.cpp
    void define_built_in_macros();
    std::string value_of(const RawToken& macro, const RawTokens& operand) override;

    const PreprocessorInput& input_;
    Preprocessed& result_;
    Macros macros_;
    Expander expander_;
    /// The include stack, with the main file first.
    std::deque<File> files_;
    std::map<std::string_view, Header> headers_;
    std::map<std::string, std::uint32_t, std::less<>> labels_;
    /// What `#pragma push_macro` has saved.
    std::map<Name*, std::vector<Macro*>> saved_macros_;
    std::size_t bytes_read_ = 0;
    /// For `__COUNTER__`.
    std::size_t counter_ = 0;
};

/// Whether it is `if`, `else`, `endif` or one of their relatives.
bool is_conditional_directive(std::string_view name);

} // namespace clc
