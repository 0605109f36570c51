// Implicit conversions and casts.
#include "compiler/analysis/constants.hpp"
#include "compiler/parse/typing.hpp"

namespace clc {

std::string quoted(const QualifiedType& type) { return "'" + to_string(type) + "'"; }

bool is_null_pointer(const Expression& expression) {
    if (expression.is(Expression::Kind::cast) && expression.type->is(Type::Kind::pointer)) {
        return expression.type->element->is(Type::Kind::nothing) && is_null_pointer(expression[0]);
    }
    return integer_constant(expression) == 0;
}

Expression* Typing::add(Expression&& expression) {
    // The passes and the emitters recurse into the tree, and must not overflow the stack.
    constexpr std::size_t max_height = 4096;
    for (const Node operand : expression.operands) {
        expression.height =
            std::max(expression.height, operand != nullptr ? operand->height + 1 : 0);
    }
    if (expression.height > max_height) {
        throw Error(expression.location, "this expression is deeper than the limit of " +
                                             std::to_string(max_height) + " operations");
    }
    const bool reads_half = !expression.operands.empty() && expression.operands[0] != nullptr &&
                            expression[0].type->is_half() && expression.text != "&";
    if (reads_half || (expression.type->is_half() && !expression.is_lvalue)) {
        note_feature(expression.location, "cl_khr_fp16");
    }
    return unit_.add(std::move(expression));
}

void Typing::note_feature(Location where, std::string_view feature) {
    if (!unit_.features.contains(feature)) {
        unit_.features.emplace(feature, where);
    }
}

void Typing::note_declared(Location where, const QualifiedType& type) {
    if (innermost(type)->is_half()) {
        note_feature(where, "cl_khr_fp16");
    }
    if (type->is(Type::Kind::image) && type.access == ImageAccess::read_write) {
        note_feature(where, "__opencl_c_read_write_images");
        if (!unit_.language.is_modern()) {
            tolerate(where, "this image is 'read_write' in OpenCL C 1.2",
                     "build with the standard CL2.0 or CL3.0");
        }
    }
}

Node Typing::zero(Location where, const QualifiedType& type) {
    return type->is(Type::Kind::array) || type->is(Type::Kind::record)
               ? add({Expression::Kind::list, type, where})
               : convert(integer(where, Scalar::int32, 0), type);
}

Node Typing::integer(Location where, Scalar scalar, std::uint64_t value) {
    return add({.kind = Expression::Kind::integer,
                .type = {types_.number(scalar)},
                .location = where,
                .integer = wrap_to(scalar, value)});
}

Node Typing::make_conversion(Expression::Kind kind, Node operand, const Type* type) {
    return add(
        {.kind = kind, .type = {type}, .location = operand->location, .operands = {operand}});
}

Node Typing::value_of(Node operand) {
    const QualifiedType& type = operand->type;
    if (type->is(Type::Kind::array)) {
        return make_conversion(Expression::Kind::conversion, operand,
                               types_.pointer_to(type->element));
    }
    if (type.is_atomic && operand->is_lvalue) {
        throw Error(operand->location, "read an atomic object with atomic_load");
    }
    if (type.is_volatile &&
        (type->is_vector() || type->is_half() || type->is(Type::Kind::record))) {
        return make_conversion(Expression::Kind::load, operand, type.type);
    }
    return operand;
}

Node Typing::convert_number(Expression::Kind kind, Node operand, const Type* type) {
    const Type& from = *operand->type.type;
    if (from.is_vector()) {
        throw Error(operand->location,
                    "can't convert " + quoted({&from}) + " to " + quoted({type}) +
                        (from.width == type->width ? "; use convert_" + to_string({type}) : ""));
    }
    if (type->is_vector()) {
        if (from.scalar == Scalar::boolean) {
            // Converting `true` to a vector gives -1 in each lane.
            operand = prefix(operand->location, "-", operand);
        }
        operand = convert(operand, {types_.number(type->scalar)});
    }
    return make_conversion(kind, operand, type);
}

void Typing::check_pointer_conversion(Node operand, const QualifiedType& type) {
    const QualifiedType& from = innermost(operand->type->element);
    const QualifiedType& to = innermost(type->element);
    const std::string what = quoted({operand->type.type}) + " to " + quoted({type.type});
    if (!is_within(from.space, to.space)) {
        throw Error(operand->location, "can't convert " + what + ": the address spaces differ");
    }
    if (from.space != to.space && from.space != AddressSpace::unnamed) {
        note_feature(operand->location, "__opencl_c_generic_address_space");
    }
    const bool has_void = from->is(Type::Kind::nothing) || to->is(Type::Kind::nothing);
    if (!has_void && !is_compatible(*operand->type->element.type, *type->element.type)) {
        unit_.warnings.emplace_back(operand->location, "converting " + what + " needs a cast");
    } else if (is_read_only(from) && !is_read_only(to)) {
        unit_.warnings.emplace_back(operand->location, "converting " + what + " drops 'const'");
    }
}

Node Typing::convert(Node operand, const QualifiedType& type) {
    constexpr auto implicit = Expression::Kind::conversion;
    operand = value_of(operand);
    const Type& from = *operand->type.type;
    // A `read_write` image is read in another way, so it can't pass for one of the others.
    if (from.is(Type::Kind::image) && (operand->type.access == ImageAccess::read_write) !=
                                          (type.access == ImageAccess::read_write)) {
        throw Error(operand->location,
                    "can't convert " + quoted(operand->type) + " to " + quoted(type));
    }
    if (is_same(from, *type.type)) {
        return operand;
    }
    if (from.is(Type::Kind::number) && type->is(Type::Kind::number)) {
        return convert_number(implicit, operand, type.type);
    }
    bool allowed = false;
    if (type->is(Type::Kind::pointer) || type->is(Type::Kind::event)) {
        allowed = is_null_pointer(*operand);
        if (!allowed && from.is(Type::Kind::pointer) && type->is(Type::Kind::pointer)) {
            check_pointer_conversion(operand, type);
            allowed = true;
        }
    } else if (type->is(Type::Kind::sampler)) {
        allowed = from.is_scalar() && from.is_integer();
    } else if (type->is_scalar() && type->scalar == Scalar::boolean) {
        allowed = from.is(Type::Kind::pointer);
    }
    if (!allowed) {
        throw Error(operand->location,
                    "can't convert " + quoted({&from}) + " to " + quoted({type.type}));
    }
    return make_conversion(implicit, operand, type.type);
}

Node Typing::cast(Location where, Node operand, const QualifiedType& type) {
    constexpr auto written = Expression::Kind::cast;
    operand = value_of(operand);
    const Type& from = *operand->type.type;
    const auto holds_address = [](const Type& side) {
        return side.is(Type::Kind::pointer) || (side.is_scalar() && side.is_integer());
    };
    if (type->is(Type::Kind::array) || type->is(Type::Kind::function)) {
        throw Error(where, "can't cast to " + quoted(type));
    }
    if (type->is(Type::Kind::nothing) || is_same(from, *type.type) ||
        (holds_address(from) && holds_address(*type.type))) {
        return make_conversion(written, operand, type.type);
    }
    if ((type.is_gcc_vector && from.is(Type::Kind::number)) ||
        (operand->type.is_gcc_vector && type->is(Type::Kind::number))) {
        return reinterpret(where, operand, type.type);
    }
    if (from.is(Type::Kind::number) && type->is(Type::Kind::number)) {
        return convert_number(written, operand, type.type);
    }
    return convert(operand, type);
}

Node Typing::reinterpret(Location where, Node operand, const Type* type) {
    if (!size_of(operand->type) || size_of(operand->type) != size_of(QualifiedType{type}) ||
        type->is(Type::Kind::array)) {
        throw Error(where,
                    quoted({operand->type.type}) + " and " + quoted({type}) + " differ in size");
    }
    BuiltIn& built_in = unit_.built_ins.emplace_back(*look_up("as_int").built_ins.front());
    built_in.name = "__builtin_astype";
    return add({.kind = Expression::Kind::built_in,
                .type = {type},
                .location = where,
                .operands = {operand},
                .built_in = &built_in});
}

Node Typing::condition(Node operand) {
    operand = value_of(operand);
    if (!operand->type->is_scalar() && !operand->type->is(Type::Kind::pointer)) {
        throw Error(operand->location,
                    "a condition must be a scalar, but this is " + quoted(operand->type) +
                        (operand->type->is_vector() ? "; use any() or all()" : ""));
    }
    return operand;
}

Node Typing::promote(Node operand) {
    operand = value_of(operand);
    const bool is_narrow = operand->type->is_scalar() && operand->type->scalar < Scalar::int32;
    return is_narrow ? convert(operand, {types_.number(Scalar::int32)}) : operand;
}

} // namespace clc
