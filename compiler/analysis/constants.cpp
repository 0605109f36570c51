#include "compiler/analysis/constants.hpp"

#include "compiler/preprocess/operators.hpp"

namespace clc {
namespace {

/// Evaluates one lane at a time; a scalar is lane 0. Each function returns nothing for what is not
/// a constant.
class Evaluator {
public:
    using Result = std::optional<Constant>;

    Result evaluate(const Expression& expression, unsigned lane) {
        // Constants that are made of other constants can double the work with each one.
        constexpr std::size_t max_steps = 4096;
        if (!expression.type->is(Type::Kind::number) || lane >= expression.type->width ||
            ++steps_ > max_steps) {
            return std::nullopt;
        }
        switch (expression.kind) {
        case Expression::Kind::integer:
        case Expression::Kind::floating:
            return Constant{expression.integer, expression.floating};
        case Expression::Kind::variable:
        case Expression::Kind::member:
            return stored_value(expression, lane);
        case Expression::Kind::index:
            return expression[0].type->is_vector() ? indexed_lane(expression)
                                                   : stored_value(expression, lane);
        case Expression::Kind::swizzle:
            return evaluate(expression[0], expression.lanes[lane]);
        case Expression::Kind::vector:
            return joined_lane(expression, lane);
        case Expression::Kind::conversion:
        case Expression::Kind::cast:
        case Expression::Kind::prefix:
        case Expression::Kind::binary:
        case Expression::Kind::conditional:
            return operation(expression, lane);
        default:
            return std::nullopt;
        }
    }

    std::optional<const Expression*> initializer(const Expression& object) {
        if (object.is(Expression::Kind::variable)) {
            const Variable& variable = *object.variable;
            const bool is_fixed =
                is_read_only(variable.type) && !innermost(variable.type).is_volatile;
            return is_fixed && variable.initializer != nullptr ? std::optional(variable.initializer)
                                                               : std::nullopt;
        }
        if (object.type.is_volatile) {
            return std::nullopt;
        }
        if (object.is(Expression::Kind::member)) {
            const Record& record = *object[0].type->record;
            const auto slot = static_cast<std::size_t>(object.field - record.fields.data());
            return slot_of(object[0], record.is_union ? 0 : slot,
                           record.is_union ? object.field : nullptr);
        }
        const bool is_element = object.is(Expression::Kind::index) &&
                                object[0].is(Expression::Kind::conversion) &&
                                object[0][0].type->is(Type::Kind::array);
        const Result position = is_element ? evaluate(object[1], 0) : std::nullopt;
        if (!position || position->integer >= object[0][0].type->length.value_or(0)) {
            return std::nullopt;
        }
        return slot_of(object[0][0], position->integer, nullptr);
    }

private:
    /// The value at `slot` in the list that initialised `whole`, as `initializer_of` returns it.
    /// For a union, the list must have initialised `chosen_field`.
    std::optional<const Expression*> slot_of(const Expression& whole, std::size_t slot,
                                             const Field* chosen_field) {
        const std::optional<const Expression*> list = initializer(whole);
        if (!list || *list == nullptr) {
            return list;
        }
        if (!(*list)->is(Expression::Kind::list) || (*list)->field != chosen_field) {
            return std::nullopt;
        }
        return slot < (*list)->operands.size() ? (*list)->operands[slot] : nullptr;
    }

    Result stored_value(const Expression& object, unsigned lane) {
        const std::optional<const Expression*> value = initializer(object);
        if (!value) {
            return std::nullopt;
        }
        return *value != nullptr ? evaluate(**value, lane) : Constant{};
    }

    Result indexed_lane(const Expression& expression) {
        const Result position = evaluate(expression[1], 0);
        return position && position->integer < expression[0].type->width
                   ? evaluate(expression[0], static_cast<unsigned>(position->integer))
                   : std::nullopt;
    }

    /// A lane of a vector literal, whose parts may be vectors themselves.
    Result joined_lane(const Expression& vector, unsigned lane) {
        for (const Expression* const part : vector.operands) {
            if (lane < part->type->width) {
                return evaluate(*part, lane);
            }
            lane -= part->type->width;
        }
        return std::nullopt;
    }

    /// The address in a pointer that is made from a number, as `offsetof` does with null.
    Result address_in(const Expression& pointer) {
        if (pointer.is(Expression::Kind::prefix) && pointer.text == "&") {
            return address_of(pointer[0]);
        }
        if (!pointer.is(Expression::Kind::cast) && !pointer.is(Expression::Kind::conversion)) {
            return std::nullopt;
        }
        if (pointer[0].type->is(Type::Kind::array)) {
            return address_of(pointer[0]);
        }
        return pointer[0].type->is_scalar() ? evaluate(pointer[0], 0) : address_in(pointer[0]);
    }

    Result address_of(const Expression& object) {
        if (object.is(Expression::Kind::prefix) && object.text == "*") {
            return address_in(object[0]);
        }
        if (object.is(Expression::Kind::member)) {
            const Result whole = address_of(object[0]);
            return whole ? Result(Constant{whole->integer + object.field->offset}) : std::nullopt;
        }
        const bool is_element = object.is(Expression::Kind::index) && !object[0].type->is_vector();
        const Result start = is_element ? address_in(object[0]) : std::nullopt;
        const Result position = start ? evaluate(object[1], 0) : std::nullopt;
        return position
                   ? Result(Constant{start->integer + (position->integer * *size_of(object.type))})
                   : std::nullopt;
    }

    Result operation(const Expression& expression, unsigned lane) {
        const std::string& op = expression.text;
        const Type& operand = *expression[0].type.type;
        if (expression.is(Expression::Kind::cast) && operand.is(Type::Kind::pointer)) {
            const Result address = address_in(expression[0]);
            return address ? convert_constant(*address, Scalar::uint64, expression.type->scalar)
                           : std::nullopt;
        }
        const Result first = evaluate(expression[0], operand.is_vector() ? lane : 0);
        if (!first || op == ",") {
            return std::nullopt;
        }
        if (expression.is(Expression::Kind::conditional)) {
            // A vector's lane is true if its highest bit is set.
            const std::size_t highest_bit = (size_of(operand.scalar) * 8) - 1;
            const bool is_true =
                operand.is_vector() ? (first->integer >> highest_bit) != 0 : first->is_true();
            return evaluate(expression[is_true ? 1 : 2], lane);
        }
        if (!expression.is(Expression::Kind::prefix) && !expression.is(Expression::Kind::binary)) {
            return convert_constant(*first, operand.scalar, expression.type->scalar);
        }
        const bool is_logical = op == "&&" || op == "||";
        const bool short_circuits =
            is_logical && operand.is_scalar() && first->is_true() == (op == "||");
        if (short_circuits) {
            return Constant{first->is_true() ? 1U : 0U};
        }
        Result result;
        if (expression.is(Expression::Kind::prefix)) {
            result = apply_prefix(op, operand.scalar, *first);
        } else if (const Result second = evaluate(expression[1], lane)) {
            result = apply_binary(op, operand.scalar, *first, *second);
        }
        // In a vector, truth is -1.
        if (result && operand.is_vector() && (is_logical || is_comparison(op) || op == "!")) {
            result->integer = 0 - result->integer;
        }
        return result;
    }

    std::size_t steps_ = 0;
};

} // namespace

std::optional<Constant> constant_of(const Expression& expression, unsigned lane) {
    return Evaluator().evaluate(expression, lane);
}

std::optional<std::uint64_t> integer_constant(const Expression& expression) {
    const bool is_integer = expression.type->is_scalar() && expression.type->is_integer();
    const std::optional<Constant> value = is_integer ? constant_of(expression) : std::nullopt;
    return value ? std::optional(value->integer) : std::nullopt;
}

Expression literal_of(const Constant& value, const Type* type, Location where) {
    return {.kind = type->is_integer() ? Expression::Kind::integer : Expression::Kind::floating,
            .type = {type},
            .location = where,
            .integer = value.integer,
            .floating = value.floating};
}

std::optional<const Expression*> initializer_of(const Expression& object) {
    return Evaluator().initializer(object);
}

} // namespace clc
