#include "cuda/translate/statements.hpp"

#include "cuda/translate/records.hpp"

#include <fmt/format.h>

namespace kiln::cuda {
namespace {

using clc::Statement;

/// Programs cast the start of a local or constant array to a pointer to vectors.
constexpr std::size_t array_alignment = 16;

/// Whether a jump from outside could land in it.
bool has_target(const Statement& statement, bool cases_count) {
    if (statement.is(Statement::Kind::label) ||
        (cases_count && statement.is(Statement::Kind::case_label))) {
        return true;
    }
    return std::ranges::any_of(statement.children, [&](const Statement* child) {
        return has_target(*child, cases_count && !statement.is(Statement::Kind::switch_on));
    });
}

/// A lambda can't jump out of itself.
void refuse_jumps_out(const Statement& statement, bool may_break, bool may_continue) {
    if (statement.is(Statement::Kind::return_from) ||
        (statement.is(Statement::Kind::break_out) && !may_break) ||
        (statement.is(Statement::Kind::continue_loop) && !may_continue)) {
        throw clc::Error(
            statement.location,
            "jumping out of a statement expression whose value is used is not supported");
    }
    const bool is_loop = statement.is(Statement::Kind::while_loop) ||
                         statement.is(Statement::Kind::do_loop) ||
                         statement.is(Statement::Kind::for_loop);
    for (const Statement* const child : statement.children) {
        refuse_jumps_out(*child, may_break || is_loop || statement.is(Statement::Kind::switch_on),
                         may_continue || is_loop);
    }
}

bool is_made_of_literals(const clc::Expression* expression) {
    using Kind = clc::Expression::Kind;
    if (expression == nullptr || expression->is(Kind::integer) || expression->is(Kind::floating)) {
        return true;
    }
    const bool only_arranges = expression->is(Kind::list) || expression->is(Kind::vector) ||
                               expression->is(Kind::conversion) || expression->is(Kind::cast) ||
                               (expression->is(Kind::prefix) && expression->text == "-");
    return only_arranges && std::ranges::all_of(expression->operands, is_made_of_literals);
}

/// A private table that never changes needn't be built by each work-item.
bool is_constant(const clc::Variable& variable) {
    return innermost(variable.type).space == clc::AddressSpace::constant ||
           (variable.type->is(clc::Type::Kind::array) && is_read_only(variable.type) &&
            variable.initializer != nullptr && is_made_of_literals(variable.initializer));
}

std::string shared_alignment(const clc::Variable& variable) {
    const bool is_array = variable.type->is(clc::Type::Kind::array);
    return alignment_prefix(variable.type,
                            std::max(variable.alignment, is_array ? array_alignment : 0));
}

/// Whether a loop's first clause can stay where it is. Unlike C, C++ puts it in the body's scope.
bool fits_in_header(const Statement& first, const Statement& body) {
    if (first.is(Statement::Kind::expression)) {
        return true;
    }
    const auto declares_again = [&](const Statement* inner) {
        return std::ranges::count(inner->variables, first.variables.front()->name,
                                  &clc::Variable::name) != 0;
    };
    return first.variables.size() == 1 &&
           innermost(first.variables.front()->type).space == clc::AddressSpace::unnamed &&
           !has_target(body, true) && std::ranges::none_of(body.children, declares_again);
}

} // namespace

void Statements::contents(const Statement& statement) {
    if (!statement.is(Statement::Kind::block)) {
        this->statement(statement, false);
        return;
    }
    const bool is_skippable = has_target(statement, true);
    for (const Statement* const child : statement.children) {
        this->statement(*child, is_skippable);
    }
}

void Statements::lambda(const clc::Expression& expression) {
    refuse_jumps_out(*expression.block, false, false);
    out_.open("[&]");
    contents(*expression.block);
    if (!expression.operands.empty()) {
        out_.line("return " + expressions_.exact(expression[0]) + ';');
    }
    out_.close();
}

void Statements::statement(const Statement& statement, bool is_skippable) {
    switch (statement.kind) {
    case Statement::Kind::block:
        out_.open("");
        contents(statement);
        return out_.close();
    case Statement::Kind::declaration:
        for (const clc::Variable* const declared : statement.variables) {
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
        out_.open("switch (" + expressions_.exact(*statement.value) + ')');
        contents(*statement.children.front());
        return out_.close();
    case Statement::Kind::case_label:
    case Statement::Kind::label:
        return label(statement, is_skippable);
    default:
        out_.locate(statement.location);
        return out_.line(simple(statement) + ';');
    }
}

void Statements::constant(const clc::Variable& variable) {
    // Global memory has no limit of 64 KiB, and is as quick where items read different places.
    out_.locate(variable.location);
    out_.line(fmt::format("{}static __device__ {} = {};", shared_alignment(variable),
                          names_.declare(variable.type, names_.of(variable)),
                          expressions_.initializer(*variable.initializer)));
}

std::string Statements::private_variable(const clc::Variable& variable, bool with_value) {
    const std::string prefix = alignment_prefix(variable.type, variable.alignment);
    if (!with_value || variable.initializer == nullptr) {
        return prefix + names_.declare(names_.writable(variable.type), names_.of(variable));
    }
    return prefix + names_.declare(variable.type, names_.of(variable)) + " = " +
           expressions_.initializer(*variable.initializer);
}

void Statements::variable(const clc::Variable& variable, bool is_skippable) {
    if (is_constant(variable)) {
        constant(variable);
        return;
    }
    out_.locate(variable.location);
    if (innermost(variable.type).space == clc::AddressSpace::local) {
        out_.line(fmt::format("{}__shared__ {};", shared_alignment(variable),
                              names_.declare(names_.writable(variable.type), names_.of(variable))));
        return;
    }
    std::string code = private_variable(variable, !is_skippable) + ';';
    if (const clc::Expression* const value = variable.initializer;
        is_skippable && value != nullptr) {
        code +=
            fmt::format(" {}({}, {{{}}});", library_.use("initialize"), names_.of(variable),
                        value->is(clc::Expression::Kind::list) ? expressions_.initializer(*value)
                                                               : expressions_.exact(*value));
    }
    out_.line(code);
}

void Statements::if_else(const Statement& statement) {
    out_.locate(statement.location);
    out_.open("if (" + expressions_.whole(*statement.value) + ')');
    for (const Statement* branch = &statement; branch != nullptr;) {
        contents(*branch->children.front());
        branch = branch->children.size() == 2 ? branch->children.back() : nullptr;
        if (branch != nullptr && branch->is(Statement::Kind::if_else)) {
            out_.locate(branch->location);
            out_.reopen("else if (" + expressions_.whole(*branch->value) + ')');
        } else if (branch != nullptr) {
            out_.reopen("else");
            contents(*branch);
            break;
        }
    }
    out_.close();
}

void Statements::loop(const Statement& statement) {
    const Statement& body = *statement.children.back();
    const auto clause = [&](const clc::Expression* part) {
        return part != nullptr ? expressions_.whole(*part) : "";
    };
    std::string head = "while (" + clause(statement.value) + ')';
    bool has_outer_block = false;
    if (statement.is(Statement::Kind::for_loop)) {
        const Statement& first = *statement.children.front();
        std::string start = clause(first.value);
        has_outer_block = !fits_in_header(first, body);
        if (has_outer_block) {
            out_.open("");
            this->statement(first, has_target(body, true));
        } else if (!first.variables.empty()) {
            start = private_variable(*first.variables.front(), true);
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
    contents(body);
    out_.close(tests_last ? ' ' + head + ';' : "");
    if (has_outer_block) {
        out_.close();
    }
}

void Statements::label(const Statement& statement, bool is_skippable) {
    out_.locate(statement.location);
    if (statement.is(Statement::Kind::label)) {
        out_.line(names_.identifier(statement.label) + ":;");
    } else {
        out_.line(statement.value != nullptr ? "case " + expressions_.exact(*statement.value) + ":;"
                                             : "default:;");
    }
    for (const Statement* const child : statement.children) {
        this->statement(*child, is_skippable);
    }
}

std::string Statements::simple(const Statement& statement) {
    const std::string value =
        statement.value != nullptr ? expressions_.whole(*statement.value) : "";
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
        return statement.assembly ? assembly(*statement.assembly) : value;
    }
}

std::string Statements::assembly(const clc::Assembly& assembly) {
    const auto list = [&](const std::vector<clc::Assembly::Operand>& operands) {
        std::string text;
        for (const auto& [constraint, value] : operands) {
            const bool is_output = &operands == &assembly.outputs;
            text += fmt::format("{}{}({})", text.empty() ? "" : ", ", string_literal(constraint),
is_output ? expressions_.output(*value) : expressions_.exact(*value));
        }
        return text;
    };
    std::string clobbers;
    for (const std::string& name : assembly.clobbers) {
        clobbers += (clobbers.empty() ? " : " : ", ") + string_literal(name);
    }
    return fmt::format("asm{}({} : {} : {}{})", assembly.is_volatile ? " volatile" : "",
                       string_literal(assembly.text), list(assembly.outputs), list(assembly.inputs),
                       clobbers);
}

} // namespace kiln::cuda
