// The part of Rewriter for the expressions that give a value, and name no memory.
#include "base/text/words.hpp"
#include "compiler/analysis/constants.hpp"
#include "compiler/passes/checks/protocol.hpp"
#include "compiler/passes/checks/rewriter.hpp"

namespace clc::checks {
namespace {

Operands nodes_of(const std::vector<Value>& values) {
    Operands nodes;
    for (const Value& value : values) {
        nodes.push_back(value.node);
    }
    return nodes;
}

bool is_never_zero(const Expression& divisor) {
    for (unsigned lane = 0; lane < divisor.type->width; ++lane) {
        const std::optional<Constant> known = constant_of(divisor, lane);
        if (!known || !known->is_true()) {
            return false;
        }
    }
    return true;
}

} // namespace

Value Rewriter::value(const Expression& original, Statements& out) {
    const std::string& op = original.text;
    switch (original.kind) {
    case Expression::Kind::variable:
    case Expression::Kind::index:
    case Expression::Kind::member:
    case Expression::Kind::swizzle:
        return read(place(original, out), out);
    case Expression::Kind::load:
        return value(original[0], out);
    case Expression::Kind::conversion:
    case Expression::Kind::cast:
        return conversion(original, out);
    case Expression::Kind::prefix:
        if (op == "*" || op == "&") {
            return op == "*" ? read(place(original, out), out) : address(original, out);
        }
        return op == "++" || op == "--" ? change(original, out)
                                        : Value{with_new_operands(original, out)};
    case Expression::Kind::postfix:
    case Expression::Kind::assignment:
        return change(original, out);
    case Expression::Kind::binary:
        return binary(original, out);
    case Expression::Kind::conditional:
        return conditional(original, out);
    case Expression::Kind::list:
        return {initializer(original, out)};
    case Expression::Kind::temporary:
        return original.type->is(Type::Kind::pointer)
                   ? value(original[0], out)
                   : Value{shop_.with_operands(original, {initializer(original[0], out)})};
    case Expression::Kind::block:
        return block(original, out);
    case Expression::Kind::call:
        return call(original, out);
    case Expression::Kind::built_in:
        return built_in(original, out);
    default:
        return {with_new_operands(original, out)};
    }
}

void Rewriter::effect(const Expression& original, Statements& out) {
    if (original.is(Expression::Kind::cast) && original.type->is(Type::Kind::nothing)) {
        return effect(original[0], out);
    }
    if (original.is(Expression::Kind::binary) && original.text == ",") {
        effect(original[0], out);
        return effect(original[1], out);
    }
    dropped_ = &original;
    const std::size_t before = out.size();
    const Node result = value(original, out).node;
    // A variable that was made only for the value isn't needed.
    if (out.size() > before && out.back()->variables == std::vector{result->variable} &&
        result->variable->initializer != nullptr) {
        out.back() = shop_.evaluate(result->variable->initializer, original.location);
    }
}

/// They keep their order: what comes before an operand that needs statements is evaluated first.
std::vector<Value> Rewriter::values(std::span<const Node> originals, Statements& out) {
    std::vector<Value> results;
    std::size_t settled = 0;
    for (const Node original : originals) {
        Statements own;
        const Value result = original != nullptr ? value(*original, own) : Value();
        for (; !own.empty() && settled < results.size(); ++settled) {
            results[settled].node = shop_.settle(results[settled].node, out);
        }
        out.insert(out.end(), own.begin(), own.end());
        results.push_back(result);
    }
    return results;
}

Node Rewriter::with_new_operands(const Expression& original, Statements& out) {
    return shop_.with_operands(
        original, nodes_of(values({original.operands.data(), original.operands.size()}, out)));
}

/// The value of an object in memory.
Node Rewriter::initializer(const Expression& original, Statements& out) {
    const bool is_list = original.is(Expression::Kind::list);
    const Node whole = &original;
    const std::vector<Value> parts =
        is_list ? values({original.operands.data(), original.operands.size()}, out)
                : values({&whole, 1}, out);
    for (const Value& part : parts) {
        if (part.origin != nullptr) {
            origins_.remember(part, out);
        }
    }
    return is_list ? shop_.with_operands(original, nodes_of(parts)) : parts.front().node;
}

Value Rewriter::conversion(const Expression& original, Statements& out) {
    const Type& from = *original[0].type.type;
    if (original.type->is(Type::Kind::nothing)) {
        effect(original[0], out);
        return {shop_.nothing()};
    }
    if (from.is(Type::Kind::array)) {
        return address(original, out);
    }
    const bool to_pointer = original.type->is(Type::Kind::pointer);
    if (to_pointer && is_null_pointer(original[0])) {
        return origins_.plain(&original, shop_.number(0), 0, null_object);
    }
    if (to_pointer && !from.is(Type::Kind::pointer)) {
        return pointer_from_integer(original, out);
    }
    const Value inner = value(original[0], out);
    const Node converted = shop_.with_operands(original, {inner.node});
    if (to_pointer) {
        return origins_.convert(inner, converted, out);
    }
    if (inner.origin != nullptr && size_of(original.type) == sizeof(std::uint64_t)) {
        addresses_[&original] = inner;
        origins_.remember(inner, out);
    }
    return {converted};
}

/// In `(float*)((size_t)p + n)`, the result has the origin of `p`.
Value Rewriter::pointer_from_integer(const Expression& original, Statements& out) {
    const Node pointer = shop_.keep(with_new_operands(original, out), out);
    Node address = &original[0];
    while (!addresses_.contains(address) &&
           (address->is(Expression::Kind::conversion) || address->is(Expression::Kind::cast) ||
            (address->is(Expression::Kind::binary) &&
             base::is_one_of(address->text, {"+", "-", "&", "|"}) &&
             !addresses_.contains(&(*address)[1])))) {
        address = &(*address)[0];
    }
    const auto found = addresses_.find(address);
    if (found == addresses_.end() ||
        space_behind(*found->second.node->type.type) != space_behind(*original.type.type)) {
        return origins_.recall(pointer, out);
    }
    return {pointer, found->second.origin, found->second.source};
}

Value Rewriter::binary(const Expression& original, Statements& out) {
    const std::string& op = original.text;
    if (op == ",") {
        effect(original[0], out);
        return value(original[1], out);
    }
    if ((op == "&&" || op == "||") && original.type->is_scalar()) {
        return {logical(original, out)};
    }
    const std::vector<Value> sides = values({original.operands.data(), 2}, out);
    const Node node =
        shop_.with_operands(original, {sides[0].node, divisor(original, sides[1].node, out)});
    return original.type->is(Type::Kind::pointer) ? Value{node, sides[0].origin, sides[0].source}
                                                  : Value{node};
}

/// The right side of an operator. A division by zero becomes one by 1.
Node Rewriter::divisor(const Expression& division, Node value, Statements& out) {
    const bool divides = division.text.starts_with('/') || division.text.starts_with('%');
    if (!shop_.options.arithmetic || !divides || !value->type->is_integer() ||
        is_never_zero(division[1])) {
        return value;
    }
    value = shop_.settle(value, out);
    Node is_zero = shop_.operation("==", value, shop_.zero(*value->type.type));
    is_zero = value->type->is_vector() ? shop_.built_in("any", {is_zero}) : is_zero;
    const Node is_fine =
        shop_.call("check_divisor", {shop_.state(), shop_.site(division.location, {}), is_zero});
    return shop_.keep(
        shop_.choice(is_fine, value, shop_.typing.convert(shop_.integer(1), {value->type.type})),
        out);
}

Node Rewriter::logical(const Expression& original, Statements& out) {
    const auto truth = [&](Node test) { return shop_.negation(shop_.negation(test)); };
    const Node left = value(original[0], out).node;
    Statements rest;
    const Node right = value(original[1], rest).node;
    if (rest.empty()) {
        return shop_.with_operands(original, {left, right});
    }
    const Node result = shop_.keep(truth(left), out);
    rest.push_back(shop_.assign(result, truth(right)));
    shop_.run_if(original.text == "&&" ? result : shop_.negation(result), std::move(rest), out);
    return result;
}

Value Rewriter::declare_result(const Type& type, Statements& out) {
    if (type.is(Type::Kind::nothing)) {
        return {shop_.nothing()};
    }
    Value result{shop_.temporary(type, nullptr, out)};
    if (type.is(Type::Kind::pointer)) {
        result.origin = shop_.temporary(origins_.origin_type(), nullptr, out);
        result.source = origins_.new_source();
    }
    return result;
}

void Rewriter::set_result(const Value& result, const Value& given, Statements& out) {
    if (result.node->is_lvalue) {
        out.push_back(shop_.assign(result.node, given.node));
    }
    if (result.origin != nullptr) {
        out.push_back(shop_.assign(result.origin, given.origin));
        origins_.flow(given.source, result.source);
    }
}

Value Rewriter::conditional(const Expression& original, Statements& out) {
    if (original[0].type->is_vector()) {
        return {with_new_operands(original, out)};
    }
    const Node test = value(original[0], out).node;
    Statement& if_true = shop_.block();
    Statement& if_false = shop_.block();
    const Value first = value(original[1], if_true.children);
    const Value second = value(original[2], if_false.children);
    if (if_true.children.empty() && if_false.children.empty() && first.origin == nullptr) {
        return {shop_.with_operands(original, {test, first.node, second.node})};
    }
    const Value result = declare_result(*original.type.type, out);
    set_result(result, first, if_true.children);
    set_result(result, second, if_false.children);
    Statement& choice = shop_.when(test, &if_true);
    choice.children.push_back(&if_false);
    out.push_back(&choice);
    return result;
}

Value Rewriter::block(const Expression& original, Statements& out) {
    const Value result = declare_result(*original.type.type, out);
    Statement& inner = shop_.block();
    for (const Statement* const child : original.block->children) {
        statement(*child, inner.children);
    }
    if (!original.operands.empty()) {
        const Value last = value(original[0], inner.children);
        set_result(result, last, inner.children);
    }
    out.push_back(&inner);
    return result;
}

Value Rewriter::call(const Expression& original, Statements& out) {
    const Function& callee = *original.function;
    if (shop_.is_runtime(callee)) {
        return {shop_.keep(&original, out)};
    }
    const std::vector<Value> arguments =
        values({original.operands.data(), original.operands.size()}, out);
    Operands operands = nodes_of(arguments);
    if (operands.size() < callee.parameters.size() &&
        callee.parameters[operands.size()]->type->is_scalar()) {
        // The callee runs in step and this function doesn't, so its work-items aren't paused.
        operands.push_back(shop_.integer(0));
    }
    operands.push_back(shop_.state());
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (callee.parameters[index]->type->is(Type::Kind::pointer)) {
            operands.push_back(arguments[index].origin);
            origins_.flow(arguments[index].source, origins_.source_of(callee.parameters[index]));
        }
    }
    ordering_.note_call(callee);
    const Node result = shop_.keep(shop_.with_operands(original, operands), out);
    if (!original.type->is(Type::Kind::pointer)) {
        return {result};
    }
    return {result, shop_.keep(shop_.call("take_origin", {shop_.state()}), out),
            origins_.source_of(&callee)};
}

} // namespace clc::checks
