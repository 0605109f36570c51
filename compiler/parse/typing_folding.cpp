// Replaces constant expressions by literals. C++ compilers fold less than OpenCL's do, and refuse
// some of what they fold, such as a double that is too small for a float.
#include "compiler/analysis/constants.hpp"
#include "compiler/parse/typing.hpp"

namespace clc {

Node Typing::literal(Location where, Scalar scalar, const Constant& value) {
    return add({.kind = is_floating(scalar) ? Expression::Kind::floating : Expression::Kind::integer,
                .type = {types_.number(scalar)},
                .location = where,
                .integer = value.integer,
                .floating = value.floating});
}

Node Typing::fold_number(Node value) {
    if (value->is(Expression::Kind::integer) || value->is(Expression::Kind::floating)) {
        return value;
    }
    Nodes lanes;
    for (unsigned lane = 0; lane < value->type->width; ++lane) {
        const std::optional<Constant> constant = constant_of(*value, lane);
        if (!constant) {
            return value;
        }
        lanes.push_back(literal(value->location, value->type->scalar, *constant));
    }
    return lanes.size() == 1 ? lanes.front() : vector(value->location, value->type.type, lanes);
}

Node Typing::fold(Node value) {
    if (value == nullptr) {
        return value;
    }
    if (value->type->is(Type::Kind::number)) {
        return fold_number(value);
    }
    const bool is_list = value->is(Expression::Kind::list);
    // An array stands for its address, as does all under `&`.
    if (!is_list && (value->type->is(Type::Kind::array) || value->text == "&")) {
        return value;
    }
    if (const std::optional<Node> known = initializer_of(*value); known && *known != nullptr) {
        return *known;
    }
    if (value->is_lvalue) {
        return value;
    }
    Expression folded = *value;
    for (Node& operand : folded.operands) {
        operand = fold(operand);
    }
    return folded.operands == value->operands ? value : add(std::move(folded));
}

} // namespace clc
