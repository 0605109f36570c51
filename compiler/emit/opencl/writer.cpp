#include "compiler/emit/opencl/writer.hpp"

#include "compiler/preprocess/operators.hpp"

#include <fmt/format.h>

#include <cmath>

namespace clc::opencl {
namespace {

/// A swizzle's suffix, such as ".s20". The padding lane of a vector of three has no number, nor has
/// a lane beyond the 16th, so a swizzle with such a lane goes through a half of the vector.
std::string lane_selector(const Expression& swizzle) {
    const std::vector<unsigned>& lanes = swizzle.lanes;
    const unsigned width = swizzle[0].type->width;
    const unsigned middle = (width + 1) / 2;
    const bool needs_half = std::ranges::max(lanes) >= std::min(width, 16U);
    const bool is_high = std::ranges::min(lanes) >= middle;
    std::string text = ".s";
    if (needs_half) {
        text.insert(0, is_high ? ".hi" : (lanes.front() % 2 == 1 ? ".odd" : ".even"));
    }
    for (const unsigned lane : lanes) {
        const unsigned in_half = is_high ? lane - middle : lane / 2;
        text += fmt::format("{:x}", needs_half ? in_half : lane);
    }
    return text;
}

} // namespace

void Writer::variable(const Variable& variable, bool /*is_skippable*/) {
    out_.locate(variable.location);
    out_.line(loop_variable(variable) + ';');
}

std::string Writer::loop_variable(const Variable& variable) {
    return declarations_.variable(variable) +
           (variable.initializer != nullptr ? " = " + operand(*variable.initializer) : "");
}

std::string Writer::expression(const Expression& expression, Place place) {
    return place == Place::whole ? code(expression).text : operand(expression);
}

std::string Writer::operand(const Expression& expression) {
    return expression.is(Expression::Kind::list) ? list(expression)
                                                 : code(expression).at(assignment_level);
}

Code Writer::code(const Expression& expression) {
    const auto after_first = [&](const std::string& text) {
        return Code{code(expression[0]).at(postfix_level) + text, postfix_level};
    };
    const auto compound_literal = [&](const Expression& value) {
        const bool has_braces = value.is(Expression::Kind::list);
        return Code{fmt::format("({}){}", declarations_.type(*expression.type.type),
                                has_braces ? list(value) : '{' + operand(value) + '}'),
                    prefix_level};
    };
    switch (expression.kind) {
    case Expression::Kind::integer:
    case Expression::Kind::floating:
    case Expression::Kind::string:
        return literal(expression);
    case Expression::Kind::variable:
        return {declarations_.names().of(*expression.variable), postfix_level};
    case Expression::Kind::conversion:
    case Expression::Kind::cast:
    case Expression::Kind::load:
        return conversion(expression);
    case Expression::Kind::prefix:
        return prefixed(expression.text, code(expression[0]));
    case Expression::Kind::postfix:
        return after_first(expression.text);
    case Expression::Kind::binary:
    case Expression::Kind::assignment:
        return binary(expression);
    case Expression::Kind::conditional:
        return {fmt::format("{} ? {} : {}", code(expression[0]).at(conditional_level + 1),
                            operand(expression[1]), code(expression[2]).at(conditional_level)),
                conditional_level};
    case Expression::Kind::index:
        return after_first('[' + code(expression[1]).text + ']');
    case Expression::Kind::member:
        return member(expression);
    case Expression::Kind::swizzle:
        return after_first(lane_selector(expression));
    case Expression::Kind::list:
        return compound_literal(expression);
    case Expression::Kind::temporary:
        return compound_literal(expression[0]);
    case Expression::Kind::block:
        return {block(expression), postfix_level};
    default:
        return call(expression);
    }
}

Code Writer::literal(const Expression& expression) {
    if (expression.is(Expression::Kind::string)) {
        return {string_literal(expression.text), postfix_level};
    }
    const Scalar scalar = expression.type->scalar;
    if (scalar == Scalar::boolean) {
        return {expression.integer != 0 ? "true" : "false", postfix_level};
    }
    // `floating_literal` writes a NaN for NVRTC, where 0 / 0 has the opposite sign to a driver's.
    const double floating =
        std::isnan(expression.floating) ? -expression.floating : expression.floating;
    const std::string text =
        is_floating(scalar)
            ? floating_literal(std::max(scalar, Scalar::float32), floating)
            : integer_literal(std::max(scalar, Scalar::int32), expression.integer, "L");
    const bool needs_cast = scalar < Scalar::int32 || scalar == Scalar::float16;
    return {needs_cast ? fmt::format("({}){}", name_of(scalar), text) : text,
            needs_cast || text.starts_with('-') ? prefix_level : postfix_level};
}

Code Writer::conversion(const Expression& expression) {
    const Type& to = *expression.type.type;
    const Type& from = *expression[0].type.type;
    if (to.is_vector() && from.is_scalar()) {
        return {fmt::format("({})({})", declarations_.type(to), operand(expression[0])),
                prefix_level};
    }
    const bool has_cast = to.is_scalar() || to.is(Type::Kind::nothing) ||
                          (to.is(Type::Kind::pointer) && !from.is(Type::Kind::array));
    return has_cast ? prefixed('(' + declarations_.type(to) + ')', code(expression[0]))
                    : code(expression[0]);
}

Code Writer::binary(const Expression& expression) {
    const std::string& op = expression.text;
    if (expression.is(Expression::Kind::assignment)) {
        return {fmt::format("{} {} {}", code(expression[0]).at(prefix_level), op,
                            code(expression[1]).at(assignment_level)),
                assignment_level};
    }
    return joined(code(expression[0]), op, op == "," ? comma_level : precedence_of(op),
                  code(expression[1]));
}

Code Writer::member(const Expression& expression) {
    const Expression& whole = expression[0];
    const bool is_arrow = whole.is(Expression::Kind::prefix) && whole.text == "*";
    return {code(is_arrow ? whole[0] : whole).at(postfix_level) + (is_arrow ? "->" : ".") +
                declarations_.names().of(*whole.type->record, *expression.field),
            postfix_level};
}

/// Writes a call, or a vector literal, which looks like a call of its type.
Code Writer::call(const Expression& expression) {
    const BuiltIn* const built_in = expression.built_in;
    std::vector<std::string> arguments;
    for (const Expression* const argument : expression.operands) {
        const bool is_generic_pointer = built_in != nullptr && built_in->form != CallForm::print &&
                                        built_in->form != CallForm::address_cast &&
                                        built_in->name != "__builtin_astype" &&
                                        argument->type->is(Type::Kind::pointer);
        arguments.push_back(is_generic_pointer ? pointer_for_built_in(*argument)
                                               : code(*argument).at(assignment_level));
    }
    if (built_in != nullptr && built_in->name == "__builtin_astype") {
        arguments.push_back(declarations_.type(*expression.type.type));
    }
    const std::string list = fmt::format("({})", fmt::join(arguments, ", "));
    if (expression.is(Expression::Kind::vector)) {
        return {'(' + declarations_.type(*expression.type.type) + ')' + list, prefix_level};
    }
    return {
        (built_in != nullptr ? built_in->name : declarations_.names().of(*expression.function)) +
            list,
        postfix_level};
}

/// A pointer argument of a built-in. The tree converts it to a pointer with no address space, which
/// a driver would take for private, so this keeps the argument's own.
std::string Writer::pointer_for_built_in(const Expression& conversion) {
    const Expression& pointer = conversion[0];
    QualifiedType target = conversion.type->element;
    if (pointer.type->is(Type::Kind::pointer)) {
        if (is_same(*pointer.type->element.type, *target.type)) {
            return operand(pointer);
        }
        target.space = pointer.type->element.space;
    }
    return prefixed('(' + declarations_.declare(target, "*") + ')', code(pointer)).text;
}

std::string Writer::list(const Expression& expression) {
    constexpr std::size_t values_per_line = 16;
    const Record* const record = expression.type->record;
    std::string text;
    for (std::size_t slot = 0; slot < expression.operands.size(); ++slot) {
        if (expression.operands[slot] == nullptr) {
            continue;
        }
        if (!text.empty()) {
            text += slot % values_per_line == 0 ? ",\n    " : ", ";
        }
        if (record != nullptr) {
            text += '.' + declarations_.names().of(*record, expression.field_of(slot)) + " = ";
        } else if (slot > 0 && expression.operands[slot - 1] == nullptr) {
            text += fmt::format("[{}] = ", slot);
        }
        text += operand(expression[slot]);
    }
    return '{' + text + '}';
}

std::string Writer::block(const Expression& expression) {
    Listing inner;
    inner.open("");
    Writer(inner, declarations_).contents(*expression.block);
    inner.line((expression.operands.empty() ? "(void)0" : code(expression[0]).text) + ';');
    inner.close();
    return '(' + inner.text() + ')';
}

} // namespace clc::opencl
