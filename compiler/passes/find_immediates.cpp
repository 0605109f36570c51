#include "compiler/analysis/call_graph.hpp"
#include "compiler/analysis/constants.hpp"
#include "compiler/analysis/effects.hpp"
#include "compiler/passes/passes.hpp"

#include <algorithm>

namespace clc {
namespace {

class ImmediateFinder {
public:
    /// The function's callees must have been searched before.
    void search(const Function& function) {
        function_ = &function;
        visit(*function.body);
    }

    Variables found;

private:
    void visit(const Statement& statement) {
        if (statement.assembly) {
            for (const auto& [constraint, value] : statement.assembly->inputs) {
                if (constraint == "i" || constraint == "n") {
                    require_constant(*value);
                }
            }
        }
        visit(statement.value);
        visit(statement.step);
        for (const Variable* const variable : statement.variables) {
            visit(variable->initializer);
        }
        for (const Statement* const child : statement.children) {
            visit(*child);
        }
    }

    void visit(const Expression* value) {
        if (value == nullptr) {
            return;
        }
        if (value->block != nullptr) {
            visit(*value->block);
        }
        for (std::size_t index = 0; index < value->operands.size(); ++index) {
            visit(value->operands[index]);
            if (value->function != nullptr && found.contains(value->function->parameters[index])) {
                require_constant((*value)[index]);
            }
        }
    }

    void require_constant(const Expression& value) {
        if (integer_constant(value)) {
            return;
        }
        const Effects& own = effects_.of(value);
        const bool is_arithmetic = value.type->is_scalar() && value.type->is_integer() &&
                                   own.is_pure() && own.assigned.empty() &&
                                   value.function == nullptr && value.built_in == nullptr;
        if (!is_arithmetic || (value.variable != nullptr && !keeps_its_value(*value.variable))) {
            throw Error(value.location,
                        "assembly takes this as an immediate operand, so it must be "
                        "an integer that is known at compile time");
        }
        if (value.variable != nullptr && found.insert(value.variable).second &&
            value.variable->initializer != nullptr) {
            require_constant(*value.variable->initializer);
        }
        for (const Expression* const operand : value.operands) {
            require_constant(*operand);
        }
    }

    bool keeps_its_value(const Variable& variable) {
        const Effects& all = effects_.of(*function_->body);
        const bool is_given =
            !function_->is_kernel && std::ranges::count(function_->parameters, &variable) != 0;
        return (is_given || variable.initializer != nullptr) &&
               innermost(variable.type).space == AddressSpace::unnamed &&
               !all.assigned.contains(&variable) && !all.escaped.contains(&variable);
    }

    EffectFinder effects_;
    const Function* function_ = nullptr;
};

} // namespace

void find_immediates(Unit& unit) {
    const auto is_assembly = [](const Statement& statement) {
        return statement.assembly.has_value();
    };
    if (std::ranges::none_of(unit.statements, is_assembly)) {
        return;
    }
    ImmediateFinder finder;
    const CallGraph graph(unit);
    for (const Function* const function : graph.functions()) {
        finder.search(*function);
    }
    for (Variable& variable : unit.variables) {
        variable.is_immediate = finder.found.contains(&variable);
        variable.type.is_const = variable.type.is_const || variable.is_immediate;
    }
    for (Statement& statement : unit.statements) {
        for (std::size_t index = 0; statement.assembly && index < statement.assembly->inputs.size();
             ++index) {
            std::string& constraint = statement.assembly->inputs[index].constraint;
            constraint = constraint == "i" ? "n" : constraint;
        }
    }
}

} // namespace clc
