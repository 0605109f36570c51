#include "compiler/passes/checks/counters.hpp"

#include "compiler/analysis/constants.hpp"

#include <algorithm>

namespace clc::checks {
namespace {

/// Nothing below it overflows an int.
constexpr std::uint64_t small = 1U << 30U;

bool is_wide_integer(const QualifiedType& type) {
    return type->is_scalar() && type->is_integer() && type->scalar >= Scalar::int32;
}

const Variable* variable_in(const Expression& value) {
    return value.is(Expression::Kind::conversion) ? variable_in(value[0]) : value.variable;
}

/// Whether a `case` of a switch around it leads into it.
bool has_outer_case(const Statement& code) {
    return code.is(Statement::Kind::case_label) ||
           (!code.is(Statement::Kind::switch_on) &&
            std::ranges::any_of(code.children,
                                [](const Statement* child) { return has_outer_case(*child); }));
}

} // namespace

const Variable* Counters::enter(const Statement& loop, const Effects& body,
                                const Variables& escaped) {
    if (!loop.is(Statement::Kind::for_loop) || loop.children.front()->variables.size() != 1 ||
        loop.value == nullptr || loop.step == nullptr || body.is_rigid || has_outer_case(loop)) {
        return nullptr;
    }
    const Variable* const counter = loop.children.front()->variables.front();
    const Expression& test = *loop.value;
    const Expression& step = *loop.step;
    const bool is_test =
        test.is(Expression::Kind::binary) && test.text == "<" && variable_in(test[0]) == counter;
    const bool is_step = (step.text == "++" || (step.text == "+=" && highest(step[1]))) &&
                         step[0].variable == counter;
    const bool is_plain = is_wide_integer(counter->type) && counter->initializer != nullptr &&
                          highest(*counter->initializer) && !body.assigned.contains(counter) &&
                          !escaped.contains(counter);
    const std::uint64_t end = is_test && is_step && is_plain ? highest(test[1]).value_or(0) : 0;
    if (end == 0) {
        return nullptr;
    }
    highest_[counter] = end - 1;
    return counter;
}

std::optional<std::uint64_t> Counters::highest(const Expression& value) const {
    std::optional<std::uint64_t> result = integer_constant(value);
    if (!result && is_wide_integer(value.type)) {
        if (const auto known = highest_.find(value.variable); known != highest_.end()) {
            result = known->second;
        } else if (value.is(Expression::Kind::conversion) || value.is(Expression::Kind::cast)) {
            result = highest(value[0]);
        } else if (value.is(Expression::Kind::binary) && (value.text == "+" || value.text == "*")) {
            const std::uint64_t left = highest(value[0]).value_or(small);
            const std::uint64_t right = highest(value[1]).value_or(small);
            result = std::max({left, right, value.text == "+" ? left + right : left * right});
        }
    }
    return result.value_or(small) < small ? result : std::nullopt;
}

} // namespace clc::checks
