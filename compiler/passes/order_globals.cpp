// A depth-first topological sort of the program's globals.
#include "compiler/passes/passes.hpp"

#include <algorithm>

namespace clc {
namespace {

void collect_variable_uses(const Expression* expression, std::vector<const Expression*>& uses) {
    if (expression == nullptr) {
        return;
    }
    if (expression->is(Expression::Kind::variable)) {
        uses.push_back(expression);
    }
    for (const Expression* const operand : expression->operands) {
        collect_variable_uses(operand, uses);
    }
}

/// Whether a value needs a call that only a running kernel can make.
bool has_call(const Expression* value) {
    return value != nullptr && (value->is(Expression::Kind::call) || value->built_in != nullptr ||
                                std::ranges::any_of(value->operands, has_call));
}

/// A global that waits for those that its initialiser names.
struct Waiting {
    const Variable* variable;
    std::vector<const Expression*> uses{};
};

} // namespace

void order_globals(Unit& unit) {
    std::vector<const Variable*> order;
    std::set<const Variable*> set_late;
    // Has each constant that was reached. One that isn't placed yet is still on the stack.
    std::map<const Variable*, bool> is_placed;
    // Not recursive, since constants may form a long linked list.
    std::vector<Waiting> stack;
    const auto start = [&](const Variable* variable) {
        if (is_placed.emplace(variable, false).second) {
            collect_variable_uses(variable->initializer,
                                  stack.emplace_back(Waiting{variable}).uses);
        }
    };
    for (const Variable* const global : unit.globals) {
        if (innermost(global->type).space == AddressSpace::global &&
            has_call(global->initializer)) {
            throw Error(global->location, "the value of '" + global->name + "' must be a constant");
        }
        for (start(global); !stack.empty();) {
            Waiting& waiting = stack.back();
            if (waiting.uses.empty()) {
                is_placed[waiting.variable] = true;
                order.push_back(waiting.variable);
                stack.pop_back();
                continue;
            }
            const Expression& use = *waiting.uses.back();
            waiting.uses.pop_back();
            const std::string name = "'" + use.variable->name + "'";
            if (use.variable->initializer == nullptr) {
                throw Error(use.location, name + " is declared, but not defined");
            }
            if (const auto known = is_placed.find(use.variable);
                known != is_placed.end() && !known->second) {
                set_late.insert(waiting.variable);
            }
            start(use.variable);
        }
    }
    unit.globals = std::move(order);
    for (Variable& variable : unit.variables) {
        variable.is_set_late = set_late.contains(&variable);
    }
}

} // namespace clc
