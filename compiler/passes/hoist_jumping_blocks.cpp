#include "compiler/passes/hoister.hpp"
#include "compiler/passes/passes.hpp"

#include <algorithm>

namespace clc {
namespace {

/// Finds the jumps that leave a statement expression.
class ExitFinder {
public:
    static bool has_exit(const Expression* value) {
        if (value == nullptr) {
            return false;
        }
        ExitFinder finder;
        const auto is_outside = [&](const std::string& label) {
            return !finder.labels_.contains(label);
        };
        return (value->block != nullptr && (finder.leaves(*value->block, {}) ||
                                            std::ranges::any_of(finder.targets_, is_outside))) ||
               std::ranges::any_of(value->operands, has_exit);
    }

private:
    /// Which jumps end inside the expression.
    struct Caught {
        bool breaks = false;
        bool continues = false;
    };

    bool leaves(const Statement& statement, Caught caught) {
        using Kind = Statement::Kind;
        if (statement.is(Kind::label) || statement.is(Kind::go_to)) {
            (statement.is(Kind::label) ? labels_ : targets_).insert(statement.label);
        }
        if (statement.is(Kind::return_from) || (statement.is(Kind::break_out) && !caught.breaks) ||
            (statement.is(Kind::continue_loop) && !caught.continues)) {
            return true;
        }
        caught = {caught.breaks || statement.is_loop() || statement.is(Kind::switch_on),
                  caught.continues || statement.is_loop()};
        const auto has_own_exit = [](const Variable* variable) {
            return has_exit(variable->initializer);
        };
        return has_exit(statement.value) ||
               std::ranges::any_of(statement.variables, has_own_exit) ||
               std::ranges::any_of(statement.children,
                                   [&](const Statement* child) { return leaves(*child, caught); });
    }

    std::set<std::string> labels_;
    std::set<std::string> targets_;
};

class StatementCopier {
public:
    explicit StatementCopier(Unit& unit)
        : unit_(unit), build_(unit),
          hoister_(unit, ExitFinder::has_exit,
                   [this](const Statement& inner, Statements& out) { copy(inner, out); }) {
        for (Variable& variable : unit.variables) {
            variables_[&variable] = &variable;
        }
    }

    /// Appends a copy of the statement to `out`, after what had to be moved out of it.
    void copy(const Statement& original, Statements& out) {
        for (const Variable* const variable : original.variables) {
            variables_.at(variable)->initializer = hoister_.hoist(variable->initializer, out);
            out.push_back(build_.declare(*variable));
        }
        if (original.is(Statement::Kind::declaration)) {
            return;
        }
        if (original.is_loop() &&
            (ExitFinder::has_exit(original.value) || ExitFinder::has_exit(original.step))) {
            throw Error(original.location, "compilers differ on a jump out of a loop's head; move "
                                           "the statement expression into the loop");
        }
        Statement& own = unit_.statements.emplace_back(original);
        own.value = hoister_.hoist(original.value, out);
        own.children.clear();
        // What follows a label belongs to the block around it.
        const bool is_list = own.is(Statement::Kind::block) || own.is(Statement::Kind::label) ||
                             own.is(Statement::Kind::case_label);
        Statements around;
        for (const Statement* const child : original.children) {
            if (is_list) {
                copy(*child, own.children);
            } else if (own.is(Statement::Kind::for_loop) && own.children.empty()) {
                copy(*child, around);
                own.children.push_back(build_.evaluate(nullptr));
            } else {
                Statement& block = build_.block();
                copy(*child, block.children);
                own.children.push_back(&block);
            }
        }
        around.push_back(&own);
        out.push_back(around.size() == 1 ? &own : &build_.block(around));
    }

private:
    Unit& unit_;
    Builder build_;
    Hoister hoister_;
    /// The tree has only constant pointers to the variables.
    std::map<const Variable*, Variable*> variables_;
};

bool holds_exit(const Statement* statement) {
    const auto has_exit = [](const Variable* variable) {
        return ExitFinder::has_exit(variable->initializer);
    };
    return ExitFinder::has_exit(statement->value) || ExitFinder::has_exit(statement->step) ||
           std::ranges::any_of(statement->variables, has_exit) ||
           std::ranges::any_of(statement->children, holds_exit);
}

} // namespace

void hoist_jumping_blocks(Unit& unit) {
    for (Function& function : unit.functions) {
        if (function.body != nullptr && holds_exit(function.body)) {
            Statements body;
            StatementCopier(unit).copy(*function.body, body);
            function.body = body.front();
        }
    }
}

} // namespace clc
