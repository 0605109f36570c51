#include "compiler/analysis/effects.hpp"

#include "base/text/words.hpp"

namespace clc {
namespace {

class EffectWalk {
public:
    explicit EffectWalk(EffectFinder& finder) : finder_(finder) {}

    /// What is done with an object.
    enum class Use : std::uint8_t { read, write, address };

    void statement(const Statement& statement) {
        using Kind = Statement::Kind;
        for (const Variable* const variable : statement.variables) {
            effects.mentioned.insert(variable);
            effects.declared.insert(variable);
            expression(variable->initializer, Use::read);
            expression(variable->cleanup, Use::read);
            effects.is_rigid = effects.is_rigid || variable->cleanup != nullptr;
        }
        dropped_ = statement.is(Kind::expression) ? statement.value : nullptr;
        expression(statement.value, Use::read);
        expression(statement.step, Use::read);
        for (const Statement* const child : statement.children) {
            this->statement(*child);
        }
        if (statement.is_jump()) {
            effects.jumps.push_back(&statement);
        }
        effects.has_loop = effects.has_loop || statement.is_loop();
        effects.is_rigid =
            effects.is_rigid || statement.is(Kind::label) || statement.is(Kind::assembly);
        if (statement.is(Kind::assembly)) {
            effects.add({.is_ordered = true, .may_spin = true, .needs_private_memory = true});
        }
    }

    void expression(const Expression* node, Use use) {
        if (node == nullptr) {
            return;
        }
        if (node->type.is_volatile && use != Use::address) {
            effects.add({.is_ordered = true, .may_spin = true});
        }
        switch (node->kind) {
        case Expression::Kind::variable:
            return variable(*node->variable, use);
        case Expression::Kind::member:
        case Expression::Kind::swizzle:
            return expression(node->operands.front(), use);
        case Expression::Kind::index:
            return subscript(*node, use);
        default:
            note_operation(*node, use);
        }
        for (std::size_t index = 0; index < node->operands.size(); ++index) {
            expression(node->operands[index], index == 0 ? use_of_first(*node) : Use::read);
        }
    }

    Effects effects;

private:
    static bool decays(const Expression& node) {
        return (node.is(Expression::Kind::conversion) || node.is(Expression::Kind::cast)) &&
               node[0].type->is(Type::Kind::array);
    }

    static Use use_of_first(const Expression& node) {
        const bool is_unary =
            node.is(Expression::Kind::prefix) || node.is(Expression::Kind::postfix);
        if (node.is(Expression::Kind::assignment) ||
            (is_unary && (node.text == "++" || node.text == "--"))) {
            return Use::write;
        }
        return decays(node) || (is_unary && node.text == "&") ? Use::address : Use::read;
    }

    void variable(const Variable& variable, Use use) {
        effects.mentioned.insert(&variable);
        const AddressSpace space = innermost(variable.type).space;
        if (space != AddressSpace::unnamed) {
            effects.uses_memory =
                effects.uses_memory || (space != AddressSpace::constant && use != Use::address);
        } else if (use == Use::write) {
            effects.assigned.insert(&variable);
        } else if (use == Use::address) {
            effects.escaped.insert(&variable);
            effects.needs_private_memory = true;
        }
    }

    void subscript(const Expression& node, Use use) {
        expression(node.operands[1], Use::read);
        const Expression& base = node[0];
        const bool is_part = decays(base) || base.type->is_vector();
        const bool is_computed = !node[1].is(Expression::Kind::integer);
        effects.uses_memory =
            effects.uses_memory || (use != Use::address && (!is_part || is_computed));
        if (!is_part) {
            effects.accesses.push_back(&node);
            return expression(&base, Use::read);
        }
        const Expression& whole = decays(base) ? base[0] : base;
        effects.needs_private_memory =
            effects.needs_private_memory ||
            (is_computed && innermost(whole.type).space == AddressSpace::unnamed);
        expression(&whole, use);
    }

    void note_operation(const Expression& node, Use use) {
        if (node.is(Expression::Kind::prefix) && node.text == "*") {
            effects.uses_memory = effects.uses_memory || use != Use::address;
            effects.accesses.push_back(&node);
        } else if (node.is(Expression::Kind::binary) && (node.text == "/" || node.text == "%")) {
            effects.is_costly = effects.is_costly || node[1].is(Expression::Kind::built_in) ||
                                !node.type->is_integer();
        } else if (node.is(Expression::Kind::temporary)) {
            effects.add({.uses_memory = true, .needs_private_memory = true});
            effects.is_rigid = effects.is_rigid || use == Use::address;
        } else if (node.is(Expression::Kind::block)) {
            effects.is_costly = true;
            statement(*node.block);
        } else if (node.is(Expression::Kind::call)) {
            effects.add(finder_.of(*node.function->body));
            effects.is_costly = true;
        } else if (node.is(Expression::Kind::built_in)) {
            effects.add(traits_of_built_in(node));
        }
    }

    Traits traits_of_built_in(const Expression& call) const {
        const BuiltIn& built_in = *call.built_in;
        const std::string_view name = built_in.function;
        const Usage& usage = built_in.observes;
        const bool takes_memory = std::ranges::any_of(call.operands, [](const Expression* operand) {
            return operand->type->is(Type::Kind::pointer) || operand->type->is(Type::Kind::image);
        });
        const bool asks_size = name.starts_with("get_") && !usage.address_spaces;
        const bool is_atomic = name.starts_with("atom");
        const bool is_ordered =
            is_atomic || name.ends_with("mem_fence") || built_in.form == CallForm::print;
        return {.uses_memory = takes_memory && !asks_size,
                .depends_on_item = usage.item,
                .waits = usage.waits,
                .needs_stack = usage.needs_stack,
                .meets_active = usage.meets_active,
                .counts_active = usage.counts_active,
                .is_ordered = is_ordered,
                .may_spin = is_ordered && (!is_atomic || &call != dropped_),
                .reads_images = name.starts_with("read_image"),
                .writes_images = name.starts_with("write_image"),
                .needs_private_memory = name.starts_with("shuffle"),
                .is_costly =
                    !asks_size && !base::is_one_of(name, {"mul24", "mad24", "min", "max"})};
    }

    EffectFinder& finder_;
    /// The expression of the last statement, if nothing uses its value.
    const Expression* dropped_ = nullptr;
};

} // namespace

void Traits::add(const Traits& other) {
    for (bool Traits::* const trait :
         {&Traits::uses_memory, &Traits::depends_on_item, &Traits::waits, &Traits::is_ordered,
          &Traits::needs_stack, &Traits::meets_active, &Traits::counts_active, &Traits::may_spin,
          &Traits::reads_images, &Traits::writes_images, &Traits::needs_private_memory,
          &Traits::is_costly, &Traits::has_loop}) {
        this->*trait = this->*trait || other.*trait;
    }
}

const Effects& EffectFinder::of(const Statement& statement) {
    if (const auto known = known_.find(&statement); known != known_.end()) {
        return known->second;
    }
    EffectWalk walk(*this);
    walk.statement(statement);
    return known_[&statement] = std::move(walk.effects);
}

const Effects& EffectFinder::of(const Expression& expression) {
    if (const auto known = known_.find(&expression); known != known_.end()) {
        return known->second;
    }
    EffectWalk walk(*this);
    walk.expression(&expression, EffectWalk::Use::read);
    return known_[&expression] = std::move(walk.effects);
}

} // namespace clc
