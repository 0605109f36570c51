#include "compiler/emit/cpp/expressions.hpp"

#include "compiler/analysis/alignment.hpp"
#include "compiler/analysis/arithmetic.hpp"
#include "compiler/emit/cpp/records.hpp"
#include "compiler/emit/cpp/statements.hpp"
#include "compiler/emit/literals.hpp"
#include "compiler/preprocess/operators.hpp"

#include <fmt/format.h>

namespace clc::cpp {
namespace {

/// Whether it is a comparison or a logical operation, which is a bool in C++ but an int in C.
bool is_truth(const Expression& expression) {
    const std::string& op = expression.text;
    return expression.type->is_scalar() &&
           (expression.is(Expression::Kind::binary) || expression.is(Expression::Kind::prefix)) &&
           (is_comparison(op) || op == "&&" || op == "||" || op == "!");
}

bool is_volatile_aggregate(const Expression& expression) {
    return expression.type.is_volatile &&
           (expression.lanes.empty() || expression.type->is_half()) &&
           expression.lanes.size() <= 1 &&
           (expression.type->is_vector() || expression.type->is_half() ||
            expression.type->is(Type::Kind::record));
}

/// Whether it is a misaligned object, which must be read and written through the Access of
/// compiler/device/types/access.cuh.
bool needs_access(const Expression& expression) {
    return !expression.type->is(Type::Kind::array) && expression.lanes.size() <= 1 &&
           size_of(expression.type).value_or(0) != 0 && is_misaligned(expression);
}

bool is_written_by_access(const Expression& target) {
    return needs_access(target) || is_volatile_aggregate(target);
}

} // namespace

std::string Expressions::value(const Expression& expression) {
    return loose_code(expression).at(assignment_level);
}

std::string Expressions::whole(const Expression& expression) { return loose_code(expression).text; }

std::string Expressions::exact(const Expression& expression) {
    return exact_code(expression).at(assignment_level);
}

Code Expressions::loose_code(const Expression& expression) {
    const bool cpp_converts_too = expression.is(Expression::Kind::conversion) &&
                                  expression.type->is_scalar() && expression[0].type->is_scalar() &&
                                  !expression.type->is_half() && !expression[0].type->is_half();
    return code(cpp_converts_too ? expression[0] : expression);
}

Code Expressions::exact_code(const Expression& expression) {
    return is_truth(expression) ? cast(*expression.type.type, code(expression)) : code(expression);
}

Code Expressions::code(const Expression& expression) {
    if (needs_access(expression)) {
        return {access(device::access, expression, *expression.type.type) + ".read()",
                postfix_level};
    }
    return object(expression);
}

/// A call of `function`, which makes an Access to `target` or to its lanes.
std::string Expressions::access(const DeviceName& function, const Expression& target,
                                const Type& type) {
    const std::size_t alignment =
        std::min(alignment_at(target), alignment_of(QualifiedType{&type}));
    const std::string address =
        target.is_lvalue ? '&' + object(target).at(prefix_level)
                         : device_code_.use(device::address_of) + '(' + object(target).text + ')';
    return fmt::format("{}<{}, {}, {}>({})", device_code_.use(function), names_.type(type),
                       alignment, target.type.is_volatile, address);
}

Code Expressions::object(const Expression& expression) {
    switch (expression.kind) {
    case Expression::Kind::integer:
    case Expression::Kind::floating:
    case Expression::Kind::string:
        return literal(expression);
    case Expression::Kind::variable:
        return variable(expression);
    case Expression::Kind::conversion:
    case Expression::Kind::cast:
        return conversion(expression);
    case Expression::Kind::load:
        return is_volatile_aggregate(expression[0])
                   ? Code{place(expression[0]).text + ".read()", postfix_level}
                   : code(expression[0]);
    case Expression::Kind::prefix:
    case Expression::Kind::postfix:
        return expression.text == "++" || expression.text == "--" ? step(expression)
                                                                  : prefix(expression);
    case Expression::Kind::binary:
        return rejoined(expression, binary(expression));
    case Expression::Kind::assignment:
        return assignment(expression);
    case Expression::Kind::conditional:
        return rejoined(expression, conditional(expression));
    case Expression::Kind::list:
        return {fmt::format("{}<{}>{{{}}}.value", device_code_.use(device::box),
                            names_.type(*expression.type.type), list(expression)),
                postfix_level};
    case Expression::Kind::index:
        return subscript(expression);
    case Expression::Kind::member:
        return member(expression);
    case Expression::Kind::swizzle:
        return swizzle(expression);
    case Expression::Kind::vector:
        return vector(expression);
    case Expression::Kind::temporary:
        return {fmt::format("({} = {{{}}}).value", names_.of(*expression.variable),
                            element(expression[0])),
                postfix_level};
    case Expression::Kind::block: {
        Listing lambda;
        Statements(lambda, names_, device_code_, *this).lambda(expression);
        return {lambda.text() + "()", postfix_level};
    }
    case Expression::Kind::call:
        return call(expression);
    default:
        return built_in(expression);
    }
}

Code Expressions::variable(const Expression& expression) {
    const Variable& variable = *expression.variable;
    if (variable.at_program_scope && variable.initializer == nullptr) {
        throw Error(expression.location, "'" + variable.name + "' is declared, but not defined");
    }
    return {names_.of(variable), postfix_level};
}

Code Expressions::literal(const Expression& expression) {
    if (expression.is(Expression::Kind::string)) {
        const std::string text = string_literal(expression.text);
        return {"(const signed char *)" + text, prefix_level};
    }
    const Scalar scalar = expression.type->scalar;
    if (scalar == Scalar::boolean) {
        return {expression.integer != 0 ? "true" : "false", postfix_level};
    }
    if (scalar == Scalar::float16) {
        return {fmt::format("{}::of_bits({:#06x})", names_.type(*expression.type.type),
                            bits_of_half(expression.floating)),
                postfix_level};
    }
    std::string text = is_floating(scalar) ? floating_literal(scalar, expression.floating)
                                           : integer_literal(std::max(scalar, Scalar::int32),
                                                             expression.integer, "LL");
    const int precedence = text.starts_with('-') ? prefix_level : postfix_level;
    Code number{std::move(text), precedence};
    return scalar < Scalar::int32 ? cast(*expression.type.type, number) : number;
}

Code Expressions::cast(const Type& type, Code operand) {
    return {'(' + names_.type(type) + ')' + std::move(operand).at(prefix_level), prefix_level};
}

Code Expressions::conversion(const Expression& expression) {
    const Type& to = *expression.type.type;
    const Type& from = *expression[0].type.type;
    if (to.is_vector() && from.is_scalar()) {
        return {names_.type(to) + "::splat(" + value(expression[0]) + ')', postfix_level};
    }
    const bool is_array = from.is(Type::Kind::array);
    if (is_array || (!to.is_scalar() && names_.type(from) == names_.type(to))) {
        return code(expression[0]);
    }
    if (from.is(Type::Kind::pointer) && to.is_integer() && to.scalar != Scalar::boolean) {
        // C++ refuses to cut a pointer short in one step.
        return cast(to,
                    {"(unsigned long long)" + code(expression[0]).at(prefix_level), prefix_level});
    }
    return cast(to, code(expression[0]));
}

Code Expressions::prefix(const Expression& expression) {
    const std::string& op = expression.text;
    return prefixed(op, op == "&" ? object(expression[0]) : loose_code(expression[0]));
}

Code Expressions::step(const Expression& expression) {
    const std::string& op = expression.text;
    const Type& type = *expression.type.type;
    const bool is_prefix = expression.is(Expression::Kind::prefix);
    Code target = place(expression[0]);
    const bool is_bool = type.is_scalar() && type.scalar == Scalar::boolean;
    if (!type.is_vector() && !type.is_half() && !is_bool && !needs_access(expression[0])) {
        return is_prefix ? Code{op + std::move(target).at(prefix_level), prefix_level}
                         : Code{std::move(target).at(postfix_level) + op, postfix_level};
    }
    std::string one = op == "++" ? "1" : "-1";
    one = type.is_half() ? names_.type(names_.lane_of(type)) + '(' + one + ')' : one;
    const std::string amount = type.is_vector() ? names_.type(type) + "::splat(" + one + ')' : one;
    if (is_prefix && type.is_half() && type.is_scalar()) {
        return update(type, '+', target.text, amount);
    }
    if (is_prefix) {
        return {std::move(target).at(prefix_level) + " += " + amount, assignment_level};
    }
    return {fmt::format("{}<{}>({}, {})", device_code_.use(device::post_add), names_.type(type),
                        target.text, amount),
            postfix_level};
}

Code Expressions::binary(const Expression& expression) {
    const std::string& op = expression.text;
    if (op == ",") {
        return {code(expression[0]).text + ", " + exact(expression[1]), comma_level};
    }
    return joined(loose_code(expression[0]), op, precedence_of(op), loose_code(expression[1]));
}

Code Expressions::assignment(const Expression& expression) {
    const std::string& op = expression.text;
    const Type& type = *expression.type.type;
    if (op != "=" && type.is_scalar() && (type.is_half() || expression[1].type->is_half())) {
        return update(type, op.front(), place(expression[0]).text, exact(expression[1]));
    }
    if (is_assigned_by_words(type, device_code_.target()) && !is_written_by_access(expression[0])) {
        return {fmt::format("{}({}, {})", device_code_.use(device::assign),
                            object(expression[0]).at(assignment_level), value(expression[1])),
                postfix_level};
    }
    return {place(expression[0]).at(prefix_level) + ' ' + op + ' ' + value(expression[1]),
            assignment_level};
}

/// A compound assignment of scalars where one is a half, which C++ doesn't convert by itself.
Code Expressions::update(const Type& type, char op, const std::string& target,
                         const std::string& operand) {
    return {fmt::format("{}<{}, '{}'>({}, {})", device_code_.use(device::update), names_.type(type),
                        op, target, operand),
            postfix_level};
}

/// Has the work-items that part at `?:`, `&&` or `||` meet again at the end of the full expression.
Code Expressions::rejoined(const Expression& expression, Code code) {
    const bool branches = expression.is(Expression::Kind::conditional) || expression.text == "&&" ||
                          expression.text == "||";
    const std::string rejoin = branches ? rejoins_.around(expression) : "";
    return rejoin.empty() ? std::move(code)
                          : Code{fmt::format("({}, {})", rejoin, code.text), postfix_level};
}

Code Expressions::conditional(const Expression& expression) {
    if (expression[0].type->is_vector()) {
        return {fmt::format("{}({}, {}, {})", device_code_.use(device::select),
                            exact(expression[2]), exact(expression[1]), exact(expression[0])),
                postfix_level};
    }
    return {fmt::format("{} ? {} : {}", code(expression[0]).at(conditional_level + 1),
                        exact(expression[1]), exact_code(expression[2]).at(conditional_level)),
            conditional_level};
}

Code Expressions::subscript(const Expression& expression) {
    const std::string index = value(expression[1]);
    const Expression& base = expression[0];
    const std::string array = base.type->is_vector() ? object(base).at(postfix_level) + ".s"
                                                     : code(base).at(postfix_level);
    // An index may start with a lambda, and `[[` would open an attribute.
    return {fmt::format("{}[{}]", array, index.starts_with('[') ? '(' + index + ')' : index),
            postfix_level};
}

Code Expressions::member(const Expression& expression) {
    const Expression& base = expression[0];
    const Field& field = *expression.field;
    // The C++ struct leaves out a field of no size, so it is reached by its offset.
    if (is_empty(field)) {
        const bool is_array = field.type->is(Type::Kind::array);
        return {
            fmt::format("{}({})((char *)&{} + {})", is_array ? "" : "*",
                        names_.declare(is_array ? expression.type->element : expression.type, "*"),
                        object(base).at(prefix_level), field.offset),
            prefix_level};
    }
    const bool is_arrow = base.is(Expression::Kind::prefix) && base.text == "*";
    return {(is_arrow ? code(base[0]) : object(base)).at(postfix_level) + (is_arrow ? "->" : ".") +
                names_.of(*base.type->record, field),
            postfix_level};
}

Code Expressions::swizzle(const Expression& expression) {
    if (expression.lanes.size() == 1) {
        return {
            fmt::format("{}.s[{}]", object(expression[0]).at(postfix_level), expression.lanes[0]),
            postfix_level};
    }
    return some_lanes(device::pick, expression, value(expression[0]));
}

/// A call of `function` for the lanes of `whole_vector` that `swizzle` names.
Code Expressions::some_lanes(const DeviceName& function, const Expression& swizzle,
                             const std::string& whole_vector) {
    return {fmt::format("{}<{}, {}>({})", device_code_.use(function),
                        names_.type(*swizzle.type.type), fmt::join(swizzle.lanes, ", "),
                        whole_vector),
            postfix_level};
}

/// The left side of an assignment.
Code Expressions::place(const Expression& target) {
    if (target.lanes.size() > 1) {
        const Expression& vector = target[0];
        return some_lanes(device::lanes, target,
                          needs_access(vector) ? access(device::access_lanes, vector,
                                                        names_.lane_of(*vector.type.type))
                                               : value(vector));
    }
    if (is_written_by_access(target)) {
        return {access(device::access, target, *target.type.type), postfix_level};
    }
    return object(target);
}

Code Expressions::vector(const Expression& expression) {
    const std::string type = names_.type(*expression.type.type);
    const std::string parts = arguments(expression, {});
    return {expression.operands.size() == expression.type->width
                ? type + '{' + parts + '}'
                : device_code_.use(device::join) + '<' + type + ">(" + parts + ')',
            postfix_level};
}

} // namespace clc::cpp
