#include "compiler/passes/work_groups/guards.hpp"

#include "compiler/analysis/constants.hpp"

#include <algorithm>

namespace clc {
namespace {

bool is_wide_integer(const Type& type) {
    return type.is_scalar() && type.is_integer() && type.scalar >= Scalar::int32;
}

bool converts(const Expression& value) {
    return value.is(Expression::Kind::conversion) || value.is(Expression::Kind::cast);
}

/// Whether it is the product of two work-item functions, as the start of a group is.
bool is_group_start(const Expression& value) {
    const auto is_size = [](const Expression* factor) {
        while (converts(*factor)) {
            factor = factor->operands.front();
        }
        return factor->is(Expression::Kind::built_in) && factor->built_in->observes.range;
    };
    return value.is(Expression::Kind::binary) && value.text == "*" &&
           std::ranges::all_of(value.operands, is_size);
}

} // namespace

bool Guards::is_guard(const Expression& condition, bool wanted) {
    if (slope_of(condition) == Slope::flat) {
        return true;
    }
    const std::string& op = condition.text;
    if (condition.is(Expression::Kind::prefix) && op == "!") {
        return is_guard(condition[0], !wanted);
    }
    if (!condition.is(Expression::Kind::binary) || !condition.type->is_scalar()) {
        return false;
    }
    if (op == (wanted ? "&&" : "||")) {
        return is_guard(condition[0], wanted) && is_guard(condition[1], wanted);
    }
    if (op != "<" && op != "<=" && op != ">" && op != ">=" && op != (wanted ? "==" : "!=")) {
        return false;
    }
    const auto [less, more] = std::minmax({slope_of(condition[0]), slope_of(condition[1])});
    return less == Slope::flat && more != Slope::other;
}

Guards::Slope Guards::slope_of(const Expression& value) {
    if (value.is(Expression::Kind::variable) && plan_.is_recomputable(*value.variable)) {
        if (!slopes_.contains(value.variable)) {
            const Slope slope = slope_of(*value.variable->initializer);
            slopes_[value.variable] = slope;
        }
        return slopes_[value.variable];
    }
    if (plan_.is_uniform(value)) {
        return Slope::flat;
    }
    if (const Effects& effects = effects_.of(value);
        !effects.is_pure() || !effects.assigned.empty() || value.operands.empty() ||
        value.is(Expression::Kind::call) || value.is(Expression::Kind::block)) {
        return Slope::other;
    }
    if (value.is(Expression::Kind::built_in) && value.built_in->observes.item) {
        const std::optional<std::uint64_t> axis =
            value.built_in->function.ends_with("_id") ? integer_constant(value[0]) : std::nullopt;
        return !axis ? Slope::other : *axis == 0 ? Slope::id : Slope::flat;
    }
    if (value.is(Expression::Kind::binary) && (value.text == "+" || value.text == "-")) {
        return slope_of_sum(value);
    }
    if (converts(value) && is_wide_integer(*value.type.type)) {
        const Slope slope = slope_of(value[0]);
        const bool keeps_value =
            is_signed(value.type->scalar) && value.type->scalar >= value[0].type->scalar;
        return slope == Slope::shifted && !keeps_value ? Slope::other : slope;
    }
    const auto is_flat = [&](const Expression* operand) {
        return operand == nullptr || slope_of(*operand) == Slope::flat;
    };
    return std::ranges::all_of(value.operands, is_flat) ? Slope::flat : Slope::other;
}

Guards::Slope Guards::slope_of_sum(const Expression& sum) {
    const Slope left = slope_of(sum[0]);
    const Slope right = slope_of(sum[1]);
    const Slope steeper = std::max(left, right);
    if (steeper == Slope::flat) {
        return Slope::flat;
    }
    if (std::min(left, right) != Slope::flat || steeper == Slope::other ||
        !is_wide_integer(*sum.type.type)) {
        return Slope::other;
    }
    if (steeper == Slope::id && sum.text == "+" &&
        is_group_start(sum[left == Slope::flat ? 0 : 1])) {
        return Slope::id;
    }
    return is_signed(sum.type->scalar) ? Slope::shifted : Slope::other;
}

} // namespace clc
