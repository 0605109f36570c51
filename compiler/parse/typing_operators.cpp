// Types the unary, binary, assignment and conditional operators.
#include "compiler/parse/typing.hpp"
#include "compiler/preprocess/operators.hpp"

#include <algorithm>

namespace clc {
namespace {

[[noreturn]] void refuse_operands(Location where, const std::string& op, Node left, Node right) {
    throw Error(where, "'" + op + "' can't be applied to " + quoted({left->type.type}) +
                           (right != nullptr ? " and " + quoted({right->type.type}) : ""));
}

bool is_pointer(Node operand) { return operand->type->is(Type::Kind::pointer); }
bool is_number(Node operand) { return operand->type->is(Type::Kind::number); }

bool is_void_pointer(Node operand) {
    return is_pointer(operand) && operand->type->element->is(Type::Kind::nothing);
}

void require_writable(Location where, const Expression& target) {
    const bool repeats_lane =
        std::set(target.lanes.begin(), target.lanes.end()).size() != target.lanes.size();
    if (repeats_lane) {
        throw Error(where, "a lane can't be assigned twice at once");
    }
    if (!target.is_lvalue || target.type->is(Type::Kind::array)) {
        throw Error(where, "this expression can't be assigned to");
    }
    if (target.type.is_atomic) {
        throw Error(where, "change an atomic object with atomic_store or one of its relatives");
    }
    if (is_read_only(target.type)) {
        throw Error(where, "can't assign to what is " + quoted(target.type));
    }
}

} // namespace

Node Typing::prefix(Location where, const std::string& op, Node operand) {
    if (op == "&") {
        return address_of(where, operand);
    }
    if (op == "++" || op == "--") {
        return step(Expression::Kind::prefix, where, op, operand);
    }
    operand = op == "!" ? value_of(operand) : promote(operand);
    Expression result{Expression::Kind::prefix, {operand->type.type}, where, {operand}, op};
    if (op == "*" && is_pointer(operand)) {
        result.type = operand->type->element;
        result.is_lvalue = true;
    } else if (op == "!" && (is_number(operand) || is_pointer(operand))) {
        result.type = {types_.truth_of(*operand->type.type)};
    } else if (op == "*" || !is_number(operand) || (op == "~" && !operand->type->is_integer())) {
        refuse_operands(where, op, operand, nullptr);
    }
    return add(std::move(result));
}

Node Typing::address_of(Location where, Node operand) {
    if (!operand->is_lvalue || operand->lanes.size() > 1) {
        throw Error(where, "this expression has no address");
    }
    return add(
        {Expression::Kind::prefix, {types_.pointer_to(operand->type)}, where, {operand}, "&"});
}

Node Typing::postfix(Location where, const std::string& op, Node operand) {
    return step(Expression::Kind::postfix, where, op, operand);
}

Node Typing::step(Expression::Kind kind, Location where, const std::string& op, Node operand) {
    require_writable(where, *operand);
    if (is_void_pointer(operand)) {
        return step_in_bytes(operand, [&](Node bytes) { return step(kind, where, op, bytes); });
    }
    if (!is_number(operand) && !is_pointer(operand)) {
        refuse_operands(where, op, operand, nullptr);
    }
    if (operand->type->is_vector() && !operand->type->is_integer()) {
        tolerate(where, "'" + op + "' is applied to " + quoted({operand->type.type}),
                 "write '" + op.substr(1) + "= 1'");
    }
    return add({kind, {operand->type.type}, where, {operand}, op});
}

/// Compilers count a void pointer in bytes. `step` changes it as if it were a `uchar*`.
Node Typing::step_in_bytes(Node pointer, const std::function<Node(Node)>& step) {
    const Location where = pointer->location;
    QualifiedType byte = pointer->type->element;
    byte.type = types_.number(Scalar::uint8);
    QualifiedType bytes = pointer->type;
    bytes.type = types_.pointer_to(byte);
    const Node place = cast(where, address_of(where, pointer), {types_.pointer_to(bytes)});
    return cast(where, step(prefix(where, "*", place)), {pointer->type.type});
}

const Type* Typing::common_number(Location where, const std::string& op, Node left, Node right) {
    const Type* const first = left->type.type;
    const Type* const second = right->type.type;
    if (first->is_scalar() && second->is_scalar()) {
        return types_.number(std::max({first->scalar, second->scalar, Scalar::int32}));
    }
    const Type* const vector = first->is_vector() ? first : second;
    const Type* const other = first->is_vector() ? second : first;
    // Two vectors must be of one type, and a floating scalar can't fill integer lanes.
    const bool mismatch =
        other->is_vector() ? other != vector : vector->is_integer() && !other->is_integer();
    if (mismatch) {
        throw Error(where, quoted({first}) + " and " + quoted({second}) +
                               " have no common type; convert one of them");
    }
    if (other->is_scalar()) {
        check_scalar_fits_lanes(where, op, other == first ? left : right, *vector);
    }
    return vector;
}

/// Converts an operand to the operation's type. Unlike with `convert`, `true` fills a vector with
/// 1, not -1.
Node Typing::as_operand(Node value, const Type* type) {
    const bool is_bool = value->type->is_scalar() && value->type->scalar == Scalar::boolean;
    return convert(is_bool ? promote(value) : value, {type});
}

Node Typing::binary(Location where, const std::string& op, Node left, Node right) {
    left = value_of(left);
    right = value_of(right);
    const auto make = [&](const Type* type) {
        return add({Expression::Kind::binary, {type}, where, {left, right}, op});
    };
    const bool is_logical = op == "&&" || op == "||";
    if (op == ",") {
        return make(right->type.type);
    }
    if (is_logical && !left->type->is_vector() && !right->type->is_vector()) {
        left = condition(left);
        right = condition(right);
        return make(types_.number(Scalar::int32));
    }
    if (is_pointer(left) || is_pointer(right)) {
        return pointer_operation(where, op, left, right);
    }
    const bool is_test = is_logical || is_comparison(op);
    const bool takes_floating = is_test || op == "+" || op == "-" || op == "*" || op == "/";
    if (!is_number(left) || !is_number(right) ||
        (!takes_floating && (!left->type->is_integer() || !right->type->is_integer()))) {
        refuse_operands(where, op, left, right);
    }
    if (op == "<<" || op == ">>") {
        return shift(where, op, left, right);
    }
    const Type* const common = common_number(where, op, left, right);
    left = as_operand(left, common);
    right = as_operand(right, common);
    return make(is_test ? types_.truth_of(*common) : common);
}

Node Typing::shift(Location where, const std::string& op, Node left, Node right) {
    left = promote(left);
    right = promote(right);
    if (right->type->is_vector() && right->type->width != left->type->width) {
        refuse_operands(where, op, left, right);
    }
    if (left->type->is_vector() && right->type->is_scalar()) {
        right = convert(right, left->type);
    } else if (right->type->is_vector() && right->type.type != left->type.type) {
        right = call({Token::Kind::identifier, "convert_" + to_string({left->type.type}), where},
                     {}, {right});
    }
    return add({Expression::Kind::binary, {left->type.type}, where, {left, right}, op});
}

/// The type in which two pointers, or a pointer and null, are compared or chosen between.
const Type* Typing::common_pointer(Node left, Node right) {
    if (!is_pointer(left) || (is_pointer(right) && is_null_pointer(*left))) {
        return right->type.type;
    }
    if (!is_pointer(right) || is_null_pointer(*right)) {
        return left->type.type;
    }
    const QualifiedType& first = left->type->element;
    const QualifiedType& second = right->type->element;
    QualifiedType element = second->is(Type::Kind::nothing) ? second : first;
    element.is_const = first.is_const || second.is_const;
    element.is_volatile = first.is_volatile || second.is_volatile;
    if (innermost(first).space == AddressSpace::generic ||
        innermost(second).space == AddressSpace::generic) {
        element = types_.qualify(element, {.space = AddressSpace::generic});
    }
    return types_.pointer_to(element);
}

Node Typing::pointer_operation(Location where, const std::string& op, Node left, Node right) {
    const bool is_difference = op == "-" && is_pointer(left) && is_pointer(right);
    if (is_comparison(op) || is_difference) {
        QualifiedType common{common_pointer(left, right)};
        if (QualifiedType byte = common->element; is_difference && byte->is(Type::Kind::nothing)) {
            byte.type = types_.number(Scalar::uint8);
            common = {types_.pointer_to(byte)};
            left = cast(where, left, common);
            right = cast(where, right, common);
        }
        return add({Expression::Kind::binary,
                    {types_.number(is_difference ? Scalar::int64 : Scalar::int32)},
                    where,
                    {convert(left, common), convert(right, common)},
                    op});
    }
    if (op == "+" && is_pointer(right)) {
        std::swap(left, right);
    }
    if ((op != "+" && op != "-") || !right->type->is_scalar() || !right->type->is_integer()) {
        refuse_operands(where, op, left, right);
    }
    if (QualifiedType element = left->type->element; element->is(Type::Kind::nothing)) {
        // Compilers count a void pointer in bytes.
        element.type = types_.number(Scalar::uint8);
        const Node bytes = cast(where, left, {types_.pointer_to(element)});
        return cast(where, pointer_operation(where, op, bytes, right), left->type);
    }
    return add({Expression::Kind::binary, {left->type.type}, where, {left, promote(right)}, op});
}

Node Typing::assignment(Location where, const std::string& op, Node target, Node source) {
    require_writable(where, *target);
    if (op != "=" && is_void_pointer(target)) {
        return step_in_bytes(target,
                             [&](Node bytes) { return assignment(where, op, bytes, source); });
    }
    if (op == "=") {
        source = convert(source, target->type);
    } else {
        // `a += b` is checked as `a = a + b`, and keeps the converted `b` of that.
        const Node operation = binary(where, op.substr(0, op.size() - 1), target, source);
        if (!operation->is(Expression::Kind::binary) || is_pointer(value_of(source))) {
            refuse_operands(where, op, target, source);
        }
        convert(operation, target->type);
        source = operation->operands[1];
    }
    return add({Expression::Kind::assignment, {target->type.type}, where, {target, source}, op});
}

Node Typing::conditional(Location where, Node test, Node if_true, Node if_false) {
    if_true = value_of(if_true);
    if_false = value_of(if_false);
    if (test->type->is_vector()) {
        return select(where, value_of(test), if_true, if_false);
    }
    if (is_number(test) && !test->type->is_integer()) {
        tolerate(where, "the condition of '?:' is " + quoted({test->type.type}),
                 "compare it with 0");
    }
    QualifiedType type{if_true->type.type};
    if (is_number(if_true) && is_number(if_false)) {
        type = {common_number(where, "?:", if_true, if_false)};
    } else if (is_pointer(if_true) || is_pointer(if_false)) {
        type = {common_pointer(if_true, if_false)};
    } else if (if_false->type->is(Type::Kind::nothing)) {
        type = if_false->type;
    }
    const auto branch = [&](Node operand) {
        return type->is(Type::Kind::nothing) ? cast(where, operand, type)
                                             : as_operand(operand, type.type);
    };
    return add({Expression::Kind::conditional,
                type,
                where,
                {condition(test), branch(if_true), branch(if_false)}});
}

Node Typing::select(Location where, Node test, Node if_true, Node if_false) {
    if (!test->type->is_integer() || !is_number(if_true) || !is_number(if_false)) {
        throw Error(where, "'?:' on a vector takes integer lanes as its condition, and numbers");
    }
    const Type* type = common_number(where, "?:", if_true, if_false);
    if (type->is_scalar()) {
        // Here narrow integers are not promoted.
        type =
            types_.number(std::max({if_true->type->scalar, if_false->type->scalar, Scalar::int8}),
                          test->type->width);
    }
    if (type->width != test->type->width || size_of(type->scalar) != size_of(test->type->scalar)) {
        throw Error(where, "the condition " + quoted(test->type) + " and the result " +
                               quoted({type}) + " differ in the number or size of their lanes");
    }
    return add({Expression::Kind::conditional,
                {type},
                where,
                {test, as_operand(if_true, type), as_operand(if_false, type)}});
}

} // namespace clc
