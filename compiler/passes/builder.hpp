#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

using Statements = std::vector<const Statement*>;

/// Makes the nodes that passes add to a tree. They have no place in the user's source.
class Builder {
public:
    explicit Builder(Unit& unit) : unit_(unit) {}

    const Type* int_type() const { return unit_.types.number(Scalar::int32); }

    const Expression* integer(std::size_t value, Scalar scalar = Scalar::int32) {
        return unit_.add({.kind = Expression::Kind::integer,
                          .type = {unit_.types.number(scalar)},
                          .location = {},
                          .integer = value});
    }
    const Expression* use(const Variable& variable) {
        return unit_.add({.kind = Expression::Kind::variable,
                          .type = variable.type,
                          .location = {},
                          .variable = &variable,
                          .is_lvalue = true});
    }
    const Expression* negation(const Expression* test) {
        return unit_.add({Expression::Kind::prefix, {int_type()}, test->location, {test}, "!"});
    }
    const Expression* both(const Expression* first, const Expression* second) {
        return unit_.add(
            {Expression::Kind::binary, {int_type()}, first->location, {first, second}, "&&"});
    }
    /// A call of a function in compiler/device that programs can't name.
    const Expression* helper(BuiltIn function, const Type* result, Operands arguments) {
        return unit_.add({.kind = Expression::Kind::built_in,
                          .type = {result},
                          .location = {},
                          .operands = std::move(arguments),
                          .built_in = &unit_.built_ins.emplace_back(std::move(function))});
    }

    /// `name` need not be unique: it only helps a reader of the translation.
    Variable& variable(const std::string& name, const QualifiedType& type, Location where) {
        const std::string unique = "kiln_" + std::to_string(unit_.variables.size()) + '_' + name;
        return unit_.variables.emplace_back(Variable{unique, type, where});
    }

    /// Empty for a variable that a pass has made.
    static std::string name_in_source(const Variable& variable) {
        const std::string& name = variable.name;
        return name.starts_with("kiln_") && name.find_first_of("0123456789") == 5 ? "" : name;
    }

    Statement& statement(Statement::Kind kind, Location where = {}) {
        return unit_.statements.emplace_back(Statement{kind, where});
    }
    Statement& block(Statements children = {}) {
        Statement& block = statement(Statement::Kind::block);
        block.children = std::move(children);
        return block;
    }
    const Statement* declare(const Variable& variable) {
        Statement& declaration = statement(Statement::Kind::declaration, variable.location);
        declaration.variables = {&variable};
        return &declaration;
    }
    const Statement* evaluate(const Expression* value, Location where = {}) {
        Statement& evaluation = statement(Statement::Kind::expression, where);
        evaluation.value = value;
        return &evaluation;
    }
    const Statement* assign(const Expression* target, const Expression* value,
                            Location where = {}) {
        return evaluate(
            unit_.add(
                {Expression::Kind::assignment, {target->type.type}, where, {target, value}, "="}),
            where);
    }
    Statement& when(const Expression* test, const Statement* then) {
        Statement& choice = statement(Statement::Kind::if_else, test->location);
        choice.value = test;
        choice.children = {then};
        return choice;
    }
    /// A `goto`, or the label that it leads to.
    Statement& labelled(Statement::Kind kind, const std::string& label) {
        Statement& result = statement(kind);
        result.label = label;
        return result;
    }

private:
    Unit& unit_;
};

} // namespace clc
