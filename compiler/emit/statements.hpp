#pragma once

#include "compiler/emit/listing.hpp"
#include "compiler/emit/names.hpp"

namespace clc {

/// Writes the statements that C and C++ spell alike. A subclass for each language writes their
/// expressions and declarations.
class StatementWriter {
public:
    StatementWriter(const StatementWriter&) = delete;
    StatementWriter& operator=(const StatementWriter&) = delete;

    /// The statements of a block, without its braces; or any other statement.
    void contents(const Statement& statement);

protected:
    /// Where an expression stands.
    enum class Place : std::uint8_t {
        whole,  ///< As a statement or a condition, where a comma may be its operator.
        exact,  ///< Where its type must be right with no conversion.
        output, ///< As what assembly writes to.
    };

    StatementWriter(Listing& out, Names& names) : out_(out), names_(names) {}
    ~StatementWriter() = default;

    virtual std::string expression(const Expression& expression, Place place) = 0;
    /// Writes a declaration. `is_skippable` says that a `goto` or a `switch` may jump past it into
    /// its scope, which C++ forbids for a variable with an initialiser.
    virtual void variable(const Variable& variable, bool is_skippable) = 0;
    /// A private variable with its value and no semicolon, for the head of a `for`.
    virtual std::string loop_variable(const Variable& variable) = 0;
    /// NVRTC only knows `asm`, and Clang's OpenCL C only `__asm__`. Throws Error if the target
    /// can't run the statement.
    virtual std::string_view assembly_keyword(const Statement& statement) const = 0;
    /// Writes a loop over work-items, which only a kernel for the host has.
    virtual void item_loop(const Statement& /*loop*/) {}
    /// Empty, or a declaration that must be in scope for just as long as the statement runs.
    virtual std::string guard_of(const Statement& /*statement*/) { return ""; }

private:
    void statement(const Statement& statement, bool is_skippable);
    void unguarded(const Statement& statement, bool is_skippable);
    /// Writes the statement's guard if it has one, and no jump can pass over that.
    bool open_guard(const Statement& statement);
    void if_else(const Statement& statement);
    void loop(const Statement& statement);
    void label(const Statement& statement, bool is_skippable);
    std::string simple(const Statement& statement);
    std::string assembly(const Statement& statement);

    Listing& out_;
    Names& names_;
};

} // namespace clc
