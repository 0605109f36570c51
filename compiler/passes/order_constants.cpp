// A depth-first topological sort of the program's constants.
#include "compiler/passes/passes.hpp"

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

/// A constant that waits for those that its initialiser names.
struct Waiting {
    const Variable* variable;
    std::vector<const Expression*> uses{};
};

} // namespace

void order_constants(Unit& unit) {
    std::vector<const Variable*> order;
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
                throw Error(use.location, name + " leads back to its own address, which is not "
                                                 "supported; link constants by their indices");
            }
            start(use.variable);
        }
    }
    unit.globals = std::move(order);
}

} // namespace clc
