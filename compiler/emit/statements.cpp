#include "compiler/emit/statements.hpp"

#include <fmt/core.h>

namespace clc {
namespace {

/// Whether the statement holds a label that a jump from outside could reach. With `cases_count`, so
/// does a `case` of a switch around it.
bool has_target(const Statement& statement, bool cases_count) {
    if (statement.is(Statement::Kind::label) ||
        (cases_count && statement.is(Statement::Kind::case_label))) {
        return true;
    }
    if (statement.is(Statement::Kind::item_loop)) {
        return false;
    }
    return std::ranges::any_of(statement.children, [&](const Statement* child) {
        return has_target(*child, cases_count && !statement.is(Statement::Kind::switch_on));
    });
}

/// Whether the first clause of a `for` can stay in the loop's head, or must go in a block around
/// the loop. C++ is stricter than C there: the body may not declare the same name again.
bool fits_in_header(const Statement& first, const Statement& body) {
    if (first.is(Statement::Kind::expression)) {
        return true;
    }
    const auto declares_again = [&](const Statement* inner) {
        return std::ranges::count(inner->variables, first.variables.front()->name,
                                  &Variable::name) != 0;
    };
    return first.variables.size() == 1 && first.variables.front()->cleanup == nullptr &&
           innermost(first.variables.front()->type).space == AddressSpace::unnamed &&
           !has_target(body, /*cases_count=*/true) &&
           std::ranges::none_of(body.children, declares_again);
}

} // namespace

void StatementWriter::contents(const Statement& statement) {
    if (!statement.is(Statement::Kind::block)) {
        this->statement(statement, /*is_skippable=*/false);
        return;
    }
    const bool is_skippable = has_target(statement, /*cases_count=*/true);
    for (const Statement* const child : statement.children) {
        this->statement(*child, is_skippable);
    }
}

bool StatementWriter::open_guard(const Statement& statement) {
    const std::string guard = guard_of(statement);
    if (guard.empty() || has_target(statement, /*cases_count=*/true)) {
        return false;
    }
    out_.open("");
    out_.line(guard);
    return true;
}

void StatementWriter::statement(const Statement& statement, bool is_skippable) {
    const bool branches = statement.is(Statement::Kind::if_else) || statement.is_loop() ||
                          statement.is(Statement::Kind::switch_on);
    const bool is_guarded = branches && open_guard(statement);
    unguarded(statement, is_skippable);
    if (is_guarded) {
        out_.close();
    }
}

void StatementWriter::unguarded(const Statement& statement, bool is_skippable) {
    switch (statement.kind) {
    case Statement::Kind::block:
        out_.open("");
        contents(statement);
        return out_.close();
    case Statement::Kind::declaration:
        for (const Variable* const declared : statement.variables) {
            variable(*declared, is_skippable);
        }
        return;
    case Statement::Kind::if_else:
        return if_else(statement);
    case Statement::Kind::while_loop:
    case Statement::Kind::do_loop:
    case Statement::Kind::for_loop:
        return loop(statement);
    case Statement::Kind::switch_on:
        out_.locate(statement.location);
        out_.open("switch (" + expression(*statement.value, Place::exact) + ')');
        contents(*statement.children.front());
        return out_.close();
    case Statement::Kind::case_label:
    case Statement::Kind::label:
        return label(statement, is_skippable);
    case Statement::Kind::item_loop:
        return item_loop(statement);
    default:
        out_.locate(statement.location);
        return out_.line(simple(statement) + ';');
    }
}

void StatementWriter::if_else(const Statement& statement) {
    out_.locate(statement.location);
    out_.open("if (" + expression(*statement.value, Place::whole) + ')');
    for (const Statement* branch = &statement; branch != nullptr;) {
        contents(*branch->children.front());
        branch = branch->children.size() == 2 ? branch->children.back() : nullptr;
        if (branch != nullptr && branch->is(Statement::Kind::if_else)) {
            out_.locate(branch->location);
            out_.reopen("else if (" + expression(*branch->value, Place::whole) + ')');
        } else if (branch != nullptr) {
            out_.reopen("else");
            contents(*branch);
            break;
        }
    }
    out_.close();
}

void StatementWriter::loop(const Statement& statement) {
    const Statement& body = *statement.children.back();
    const auto clause = [&](const Expression* part) {
        return part != nullptr ? expression(*part, Place::whole) : "";
    };
    std::string head = "while (" + clause(statement.value) + ')';
    bool has_outer_block = false;
    if (statement.is(Statement::Kind::for_loop)) {
        const Statement& first = *statement.children.front();
        std::string start = clause(first.value);
        has_outer_block = !fits_in_header(first, body);
        if (has_outer_block) {
            out_.open("");
            this->statement(first, has_target(body, /*cases_count=*/true));
        } else if (!first.variables.empty()) {
            start = loop_variable(*first.variables.front());
        }
        head =
            fmt::format("for ({}; {}; {})", start, clause(statement.value), clause(statement.step));
    }
    out_.locate(statement.location);
    if (const std::optional<std::size_t> count = statement.unroll) {
        out_.line(*count == 0 ? "#pragma unroll" : fmt::format("#pragma unroll {}", *count));
    }
    const bool tests_last = statement.is(Statement::Kind::do_loop);
    out_.open(tests_last ? "do" : head);
    const bool is_guarded = open_guard(body);
    contents(body);
    if (is_guarded) {
        out_.close();
    }
    out_.close(tests_last ? ' ' + head + ';' : "");
    if (has_outer_block) {
        out_.close();
    }
}

void StatementWriter::label(const Statement& statement, bool is_skippable) {
    out_.locate(statement.location);
    if (statement.is(Statement::Kind::label)) {
        out_.line(names_.identifier(statement.label) + ":;");
    } else {
        out_.line(statement.value != nullptr
                      ? "case " + expression(*statement.value, Place::exact) + ":;"
                      : "default:;");
    }
    for (const Statement* const child : statement.children) {
        this->statement(*child, is_skippable);
    }
}

/// A statement that holds no other, without its semicolon.
std::string StatementWriter::simple(const Statement& statement) {
    const std::string value =
        statement.value != nullptr ? expression(*statement.value, Place::whole) : "";
    switch (statement.kind) {
    case Statement::Kind::go_to:
        return "goto " + names_.identifier(statement.label);
    case Statement::Kind::break_out:
        return "break";
    case Statement::Kind::continue_loop:
        return "continue";
    case Statement::Kind::return_from:
        return value.empty() ? "return" : "return " + value;
    default:
        return statement.assembly ? assembly(statement) : value;
    }
}

std::string StatementWriter::assembly(const Statement& statement) {
    const Assembly& assembly = *statement.assembly;
    const auto list = [&](const std::vector<Assembly::Operand>& operands, Place place) {
        std::string text;
        for (const auto& [constraint, value] : operands) {
            text += fmt::format("{}{}({})", text.empty() ? "" : ", ", string_literal(constraint),
                                expression(*value, place));
        }
        return text;
    };
    std::string clobbers;
    for (const std::string& name : assembly.clobbers) {
        clobbers += (clobbers.empty() ? " : " : ", ") + string_literal(name);
    }
    return fmt::format("{}{}({} : {} : {}{})", assembly_keyword(statement),
                       assembly.is_volatile ? " volatile" : "", string_literal(assembly.text),
                       list(assembly.outputs, Place::output), list(assembly.inputs, Place::exact),
                       clobbers);
}

} // namespace clc
