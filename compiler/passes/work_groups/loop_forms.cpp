#include "compiler/passes/work_groups/loop_forms.hpp"

#include "compiler/analysis/constants.hpp"

#include <algorithm>

namespace clc {
namespace {

/// Whether the C++ compiler will probably unroll it: it counts between small numbers, or it is a
/// macro's `do { ... } while (0)`.
bool is_short(const Statement& loop) {
    const auto is_small = [](const Expression* value) {
        constexpr std::uint64_t most_steps = 32;
        return value != nullptr && integer_constant(*value).value_or(SIZE_MAX) <= most_steps;
    };
    const Expression* const test = loop.value;
    if (test == nullptr || !test->is(Expression::Kind::binary)) {
        return test != nullptr && integer_constant(*test) == 0U;
    }
    const Variable* const counter = (*test)[0].variable;
    const bool counts_down =
        test->text.starts_with('>') && counter != nullptr && is_small(counter->initializer);
    return is_small(test->operands[1]) && (test->text.starts_with('<') || counts_down);
}

} // namespace

const Statement* farewell_of(const Statement& statement) {
    if (!statement.is(Statement::Kind::if_else) || statement.children.size() != 1) {
        return nullptr;
    }
    const Statement& block = *statement.children.front();
    return block.children.size() > 1 && block.children.back()->is_jump() ? &block : nullptr;
}

LoopForms::LoopForms(const KernelCopy& copy, EffectFinder& effects)
    : copy_(copy), effects_(effects) {
    for (const Variable* const variable : copy.variables) {
        const Expression* const value = variable->initializer;
        strides_[variable] = value != nullptr ? stride_of(*value) : Stride::unknown;
    }
}

LoopForms::Stride LoopForms::stride_of(const Expression& value) const {
    if (value.is(Expression::Kind::variable)) {
        const auto known = strides_.find(value.variable);
        return known != strides_.end() ? known->second : Stride::none;
    }
    if (value.is(Expression::Kind::binary) && (value.text == "*" || value.text == "<<")) {
        return stride_of_product(value[0], value[1]);
    }
    const BuiltIn* const built_in = value.built_in;
    if (built_in != nullptr && built_in->observes.item && value.operands.size() == 1) {
        return integer_constant(value[0]).value_or(0) == 0 ? Stride::short_steps : Stride::none;
    }
    if (built_in != nullptr && (built_in->function == "mul24" || built_in->function == "mad24")) {
        const Stride product = stride_of_product(value[0], value[1]);
        return value.operands.size() == 3 ? std::max(product, stride_of(value[2])) : product;
    }
    Stride widest = Stride::none;
    for (const Expression* const operand : value.operands) {
        widest = std::max(widest, operand != nullptr ? stride_of(*operand) : Stride::none);
    }
    const bool is_load =
        value.is(Expression::Kind::index) || (value.is_lvalue && value.text == "*");
    return is_load && widest != Stride::none ? Stride::unknown : widest;
}

LoopForms::Stride LoopForms::stride_of_product(const Expression& left,
                                               const Expression& right) const {
    constexpr std::uint64_t small = 4;
    const Stride widest = std::max(stride_of(left), stride_of(right));
    const bool has_small_factor = std::min(integer_constant(left).value_or(SIZE_MAX),
                                           integer_constant(right).value_or(SIZE_MAX)) <= small;
    return widest == Stride::short_steps && !has_small_factor ? Stride::long_steps : widest;
}

bool LoopForms::suits_lockstep(const Statement& loop) const {
    const KernelCopy::LoopHead& head = copy_.loops.at(&loop);
    const Statement& body = *loop.children.back();
    Traits repeated;
    if (head.test != nullptr) {
        repeated.add(effects_.of(*head.test));
    }
    for (const Statement* const step : head.steps) {
        repeated.add(effects_.of(*step));
    }
    for (const Statement* const child : body.children) {
        repeated.add(farewell_of(*child) != nullptr ? effects_.of(*child->value)
                                                    : effects_.of(*child));
    }
    const Effects& all = effects_.of(loop);
    const auto continues = [&](const Statement* jump) {
        return copy_.jumps.at(jump).target == &body;
    };
    const auto differs = [&](const Variable* variable) {
        return strides_.contains(variable) && strides_.at(variable) != Stride::none;
    };
    return repeated.is_pure() && !repeated.needs_private_memory && !effects_.of(body).has_loop &&
           !all.waits && std::ranges::none_of(all.jumps, continues) &&
           std::ranges::any_of(all.mentioned, differs);
}

LoopForm LoopForms::of(const Statement& loop) const {
    const Effects& effects = effects_.of(loop);
    if (!is_short(loop) && suits_lockstep(loop)) {
        return LoopForm::in_lockstep;
    }
    // An unrolled loop has the work-items innermost anyway, but one that calls much isn't unrolled.
    if (effects.may_spin || effects.needs_private_memory || !effects.uses_memory ||
        loop.value == nullptr || integer_constant(*loop.value) ||
        (is_short(loop) && !effects.reads_images)) {
        return LoopForm::plain;
    }
    std::set<Stride> strides;
    for (const Expression* const access : effects.accesses) {
        strides.insert(std::max(stride_of((*access)[0]), stride_of(*access->operands.back())));
    }
    if (strides.contains(Stride::long_steps)) {
        return LoopForm::plain;
    }
    const bool is_nearly_even =
        stride_of(*loop.value) == Stride::short_steps && effects.jumps.empty();
    return is_nearly_even && strides.contains(Stride::short_steps) ? LoopForm::turned
                                                                   : LoopForm::turned_if_even;
}

} // namespace clc
