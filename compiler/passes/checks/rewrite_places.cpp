// The part of Rewriter for the expressions that name memory, and for what reads and writes those.
#include "compiler/analysis/alignment.hpp"
#include "compiler/passes/checks/rewriter.hpp"

namespace clc::checks {
namespace {

bool is_decay(const Expression& pointer) {
    return pointer.is(Expression::Kind::conversion) && pointer[0].type->is(Type::Kind::array);
}

/// Where the text of an access starts: at `p`, for `p[i].x`.
Location start_of(const Expression& access) {
    const bool starts_with_operand = !access.operands.empty() &&
                                     access.operands.front() != nullptr &&
                                     !access.is(Expression::Kind::block);
    if (!starts_with_operand) {
        return access.location;
    }
    const Location own = access.location;
    const Location inner = start_of(access[0]);
    return inner.file == own.file && inner.line == own.line && inner.column < own.column ? inner
                                                                                         : own;
}

/// An array for a message, such as "tile[y]". What isn't simple is left out.
std::string spelled(const Expression& part) {
    switch (part.kind) {
    case Expression::Kind::variable:
        return Builder::name_in_source(*part.variable).empty() ? "..." : part.variable->name;
    case Expression::Kind::string:
        return "\"...\"";
    case Expression::Kind::integer:
        return std::to_string(static_cast<std::int64_t>(part.integer));
    case Expression::Kind::conversion:
        return spelled(part[0]);
    case Expression::Kind::index:
        return spelled(part[0]) + '[' + spelled(part[1]) + ']';
    case Expression::Kind::member:
        if (part[0].is(Expression::Kind::prefix)) {
            return spelled(part[0][0]) + "->" + part.field->name;
        }
        return spelled(part[0]) + (part.field->name.empty() ? "" : '.' + part.field->name);
    default:
        return "...";
    }
}

} // namespace

Place Rewriter::place(const Expression& original, Statements& out) {
    Place result;
    if (original.is(Expression::Kind::variable)) {
        result = {.object = &original,
                  .space = innermost(original.type).space,
                  .variable = original.variable,
                  .offset = shop_.number(0)};
    } else if (original.is(Expression::Kind::prefix) && original.text == "*") {
        result =
            element(value(original[0], out), shop_.integer(0), alignment_at(original), {}, out);
    } else if (original.is(Expression::Kind::index) && !is_decay(original[0]) &&
               !original[0].type->is_vector()) {
        const std::vector<Value> sides = values({original.operands.data(), 2}, out);
        result = element(sides[0], sides[1].node, alignment_at(original), {}, out);
    } else if (original.is(Expression::Kind::index) || original.is(Expression::Kind::member) ||
               original.is(Expression::Kind::swizzle)) {
        result = part_of(original, out);
    } else {
        result = unnamed_place(original, out);
    }
    result.location = start_of(original);
    result.own_alignment = alignment_at(original);
    result.is_quiet = result.space == AddressSpace::local && quiet_reads_.contains(&original);
    return result;
}

Place Rewriter::element(Value pointer, Node index, std::size_t alignment, Location where,
                        Statements& out) {
    QualifiedType type = pointer.node->type->element;
    if (type->is(Type::Kind::nothing)) {
        return {.object = shop_.nothing(), .pointer = pointer};
    }
    if (alignment < alignment_of(type)) {
        // Its type must now say what its expression said, as that of a packed field's address does.
        type.alignment = alignment;
        pointer.node = shop_.typing.cast({}, pointer.node, {shop_.unit.types.pointer_to(type)});
    }
    pointer.node = shop_.settle(pointer.node, out);
    index = shop_.settle(index, out);
    const std::size_t size = size_of(type).value_or(0);
    return {.object = size != 0 ? shop_.typing.index(where, pointer.node, index)
                                : shop_.typing.prefix(where, "*", pointer.node),
            .location = where,
            .space = innermost(type).space,
            .pointer = pointer,
            .alignment = alignment,
            .offset = shop_.operation("*", shop_.wide(index), shop_.number(size)),
            .own_alignment = alignment};
}

/// A field, some lanes, or an element of an array or a vector.
Place Rewriter::part_of(const Expression& original, Statements& out) {
    const bool is_in_array = original.is(Expression::Kind::index) && is_decay(original[0]);
    const Expression& whole = is_in_array ? original[0][0] : original[0];
    Place result = whole.lanes.empty() ? place(whole, out) : unnamed_place(whole, out);
    const auto advance = [&](Node bytes) {
        result.offset = shop_.operation("+", result.offset, bytes);
    };
    if (!original.is(Expression::Kind::index)) {
        advance(shop_.number(original.field != nullptr ? original.field->offset : 0));
        result.object = shop_.with_operands(original, {result.object});
        return result;
    }
    const Node index = shop_.settle(value(original[1], out).node, out);
    const std::size_t length = is_in_array ? whole.type->length.value_or(0) : whole.type->width;
    // A struct may end in an array that stands for all that follows it.
    if (length == 0 ||
        (length == 1 && result.variable == nullptr && whole.is(Expression::Kind::member))) {
        result.is_confined = false;
    } else if (counters_.highest(original[1]).value_or(length) >= length) {
        result.subscripts.push_back({shop_.wide(index), length, spelled(whole)});
    }
    advance(
        shop_.operation("*", shop_.wide(index), shop_.number(size_of(original.type).value_or(0))));
    const Node base =
        is_in_array ? shop_.with_operands(original[0], {result.object}) : result.object;
    result.object = shop_.with_operands(original, {base, index});
    return result;
}

/// A string, a compound literal, or a value whose part is wanted.
Place Rewriter::unnamed_place(const Expression& original, Statements& out) {
    const bool is_literal = original.is(Expression::Kind::temporary);
    if (!is_literal && !original.is(Expression::Kind::string)) {
        return place(*shop_.keep(value(original, out).node, out), out);
    }
    const Node object =
        is_literal ? shop_.with_operands(original, {initializer(original[0], out)}) : &original;
    const Node first = original.type->is(Type::Kind::array) ? shop_.typing.value_of(object)
                                                            : shop_.typing.prefix({}, "&", object);
    const Node start = shop_.keep(first, out);
    const Value pointer =
        origins_.plain(shop_.typing.cast({}, start, {shop_.unit.types.pointer_to(original.type)}),
                       shop_.wide(start), size_of(original.type).value_or(0),
                       origins_.add_object("", original.type));
    return element(pointer, shop_.integer(0), alignment_of(original.type), {}, out);
}

/// `&x`, or an array as a pointer. Only a later access can be out of bounds.
Value Rewriter::address(const Expression& original, Statements& out) {
    if (original[0].is(Expression::Kind::prefix) && original.is(Expression::Kind::prefix)) {
        return value(original[0][0], out);
    }
    const Place whole = place(original[0], out);
    const Node node = shop_.with_operands(original, {whole.object});
    return whole.variable != nullptr ? origins_.into(node, *whole.variable)
                                     : Value{node, whole.pointer.origin, whole.pointer.source};
}

Value Rewriter::read(const Place& from, Statements& out) {
    const Type& type = *from.object->type.type;
    if (type.is(Type::Kind::array) || type.is(Type::Kind::nothing)) {
        return {shop_.nothing()};
    }
    if (from.object->is(Expression::Kind::variable) &&
        origins_.held_by(*from.variable).origin != nullptr) {
        return origins_.held_by(*from.variable);
    }
    const Node node =
        Accesses::matters(from)
            ? accesses_.read(accesses_.check(from, spans_of(*from.object), Action::read, out), out)
            : shop_.typing.value_of(from.object);
    return type.is(Type::Kind::pointer) ? origins_.recall(node, out) : Value{node};
}

void Rewriter::write(const Place& to, const Value& given, Statements& out) {
    const Value settled{Accesses::matters(to) ? shop_.settle(given.node, out) : given.node,
                        given.origin, given.source};
    if (given.origin != nullptr) {
        to.object->is(Expression::Kind::variable) ? origins_.assign(*to.variable, settled, out)
                                                  : origins_.remember(settled, out);
    }
    if (Accesses::matters(to)) {
        accesses_.write(accesses_.check(to, spans_of(*to.object), Action::write, out), settled.node,
                        out);
    } else {
        out.push_back(shop_.assign(to.object, settled.node, to.location));
    }
}

Value Rewriter::change(const Expression& original, Statements& out) {
    const bool is_dropped = dropped_ == &original;
    const bool has_operand = original.is(Expression::Kind::assignment);
    Value given = has_operand ? value(original[1], out) : Value();
    Statements finding;
    const Place target = place(original[0], finding);
    if (!finding.empty() || !is_dropped) {
        given.node = shop_.settle(given.node, out);
    }
    out.insert(out.end(), finding.begin(), finding.end());
    if (original.text == "=") {
        if (given.origin != nullptr && !is_dropped) {
            given.origin = shop_.keep(given.origin, out);
        }
        write(target, given, out);
        return given;
    }

    const Node operand = has_operand ? divisor(original, given.node, out) : nullptr;
    const auto apply_to = [&](Node object) {
        return shop_.keep(shop_.with_operands(original, has_operand ? Operands{object, operand}
                                                                    : Operands{object}),
                          out);
    };
    const bool is_pointer = original.type->is(Type::Kind::pointer);
    const Value held = target.object->is(Expression::Kind::variable)
                           ? origins_.held_by(*target.variable)
                           : Value();
    if (held.origin != nullptr || (!is_pointer && !Accesses::matters(target))) {
        return {apply_to(target.object), held.origin, held.source};
    }
    // The operator works on a copy.
    const Accesses::Checked access =
        accesses_.check(target, spans_of(*target.object), Action::write, out);
    const Node copy = accesses_.read(access, out);
    const Value before = is_pointer ? origins_.recall(copy, out) : Value();
    const Node result = apply_to(copy);
    if (is_pointer) {
        origins_.remember(before, out);
    }
    accesses_.write(access, copy, out);
    return {result, before.origin, before.source};
}

} // namespace clc::checks
