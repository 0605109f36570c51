#include "compiler/passes/hoister.hpp"

namespace clc {

const Expression* Hoister::hoist(const Expression* original, Statements& out) {
    if (!must_move_(original)) {
        return original;
    }
    const Expression& value = *original;
    if (value.is(Expression::Kind::block)) {
        const Expression* const result = declare_result(value, out);
        Statement& block = build_.block();
        for (const Statement* const child : value.block->children) {
            copy_(*child, block.children);
        }
        if (!value.operands.empty()) {
            give(result, value[0], block.children);
        }
        out.push_back(&block);
        return result;
    }
    const bool is_logical =
        value.is(Expression::Kind::binary) && (value.text == "&&" || value.text == "||");
    if ((is_logical || value.is(Expression::Kind::conditional)) && !value[0].type->is_vector()) {
        return hoist_choice(value, out);
    }
    if (value.is(Expression::Kind::binary) && value.text == ",") {
        out.push_back(build_.evaluate(hoist(&value[0], out), value.location));
        return hoist(&value[1], out);
    }
    Expression own = value;
    for (const Expression*& operand : own.operands) {
        operand = hoist(operand, out);
    }
    const Expression* const rest = unit_.add(std::move(own));
    if (!must_move_(rest)) {
        return rest;
    }
    if (rest->type->is(Type::Kind::nothing)) {
        out.push_back(build_.evaluate(rest, rest->location));
        return declare_result(*rest, out);
    }
    Variable& result = build_.variable("result", {rest->type.type}, rest->location);
    result.initializer = rest;
    out.push_back(build_.declare(result));
    return build_.use(result);
}

/// Turns `?:`, `&&` or `||` into an `if`.
const Expression* Hoister::hoist_choice(const Expression& value, Statements& out) {
    const Expression* const result = declare_result(value, out);
    const Expression* const test = hoist(&value[0], out);
    Statement& if_true = build_.block();
    Statement& if_false = build_.block();
    if (value.is(Expression::Kind::conditional)) {
        give(result, value[1], if_true.children);
        give(result, value[2], if_false.children);
    } else {
        const Expression& second = *build_.negation(build_.negation(&value[1]));
        give(result, value.text == "&&" ? second : *build_.integer(1), if_true.children);
        give(result, value.text == "&&" ? *build_.integer(0) : second, if_false.children);
    }
    Statement& choice = build_.when(test, &if_true);
    choice.children.push_back(&if_false);
    out.push_back(&choice);
    return result;
}

/// The variable for the value, or `(void)0` if it has none.
const Expression* Hoister::declare_result(const Expression& value, Statements& out) {
    if (value.type->is(Type::Kind::nothing)) {
        return unit_.add({Expression::Kind::cast, value.type, {}, {build_.integer(0)}});
    }
    const Variable& result = build_.variable("result", {value.type.type}, value.location);
    out.push_back(build_.declare(result));
    return build_.use(result);
}

void Hoister::give(const Expression* result, const Expression& value, Statements& out) {
    const Expression* const own = hoist(&value, out);
    out.push_back(result->is_lvalue ? build_.assign(result, own, value.location)
                                    : build_.evaluate(own, value.location));
}

} // namespace clc
