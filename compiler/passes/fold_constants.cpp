#include "compiler/analysis/constants.hpp"
#include "compiler/passes/passes.hpp"

namespace clc {
namespace {

class Folder {
public:
    explicit Folder(Unit& unit) : unit_(unit) {}

    /// The same value, with literals for all of it that is constant.
    const Expression* fold(const Expression* value) {
        if (value == nullptr) {
            return value;
        }
        if (value->type->is(Type::Kind::number)) {
            return fold_number(*value);
        }
        // An array, or the operand of `&`, is used for its address, which a literal doesn't have.
        const bool is_list = value->is(Expression::Kind::list);
        if (!is_list && (value->type->is(Type::Kind::array) || value->text == "&")) {
            return value;
        }
        if (const auto known = initializer_of(*value); known && *known != nullptr) {
            return *known;
        }
        if (value->is_lvalue) {
            return value;
        }
        Expression folded = *value;
        for (const Expression*& operand : folded.operands) {
            operand = fold(operand);
        }
        return folded.operands == value->operands ? value : unit_.add(std::move(folded));
    }

private:
    const Expression* fold_number(const Expression& value) {
        if (value.is(Expression::Kind::integer) || value.is(Expression::Kind::floating)) {
            return &value;
        }
        const Type* const lane_type = unit_.types.number(value.type->scalar);
        Expression folded{Expression::Kind::vector, {value.type.type}, value.location};
        for (unsigned lane = 0; lane < value.type->width; ++lane) {
            const std::optional<Constant> constant = constant_of(value, lane);
            if (!constant) {
                return &value;
            }
            folded.operands.push_back(unit_.add(literal_of(*constant, lane_type, value.location)));
        }
        return value.type->width == 1 ? folded.operands.front() : unit_.add(std::move(folded));
    }

    Unit& unit_;
};

bool narrows_double(const Expression& expression) {
    return (expression.is(Expression::Kind::conversion) || expression.is(Expression::Kind::cast)) &&
           expression.type->is_scalar() && expression.type->scalar == Scalar::float32 &&
           expression[0].type->scalar == Scalar::float64;
}

} // namespace

void fold_constants(Unit& unit) {
    for (Expression& expression : unit.expressions) {
        if (const auto value =
                narrows_double(expression) ? constant_of(expression) : std::nullopt) {
            expression = literal_of(*value, expression.type.type, expression.location);
        }
    }
    // In source order, so that the constants that an initialiser reads are already folded.
    for (Variable& variable : unit.variables) {
        if (variable.at_program_scope || innermost(variable.type).space == AddressSpace::constant) {
            variable.initializer = Folder(unit).fold(variable.initializer);
        }
    }
}

} // namespace clc
