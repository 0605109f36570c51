#include "compiler/passes/work_groups/regions.hpp"

#include <algorithm>
#include <ranges>

namespace clc {
namespace {

std::size_t rounded_up(std::size_t size, std::size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

class RegionWriter {
public:
    RegionWriter(Unit& unit, const KernelCopy& copy, const Plan& plan, Variable* pause)
        : unit_(unit), build_(unit), plan_(plan), variables_(copy.variables) {
        for (const Variable* const variable : effects_.of(*copy.body).escaped) {
            escaped_.insert(variable);
        }
        if (pause != nullptr) {
            variables_.insert(variables_.begin(), pause);
            keep(*pause);
            // The list of the active work-items takes as much again.
            size_ *= 2;
        }
    }

    std::size_t run(const std::vector<Region>& regions) {
        std::vector<const Effects*> contents;
        Variables outliving;
        for (const Region& region : regions) {
            const Effects& effects = *contents.emplace_back(&effects_.of(build_.block(region.leaves)));
            std::ranges::set_difference(effects.mentioned, effects.declared,
                                        std::inserter(outliving, outliving.end()));
        }
        for (Variable* const variable : variables_) {
            if (outliving.contains(variable) && !plan_.is_uniform(*variable) &&
                !plan_.is_recomputable(*variable)) {
                keep(*variable);
            }
        }
        for (std::size_t index = 0; index < regions.size(); ++index) {
            write(regions[index], *contents[index]);
        }
        return size_;
    }

private:
    /// `type` without `const`, since the value is now assigned, and with its natural alignment.
    QualifiedType plain(QualifiedType type) {
        if (type->is(Type::Kind::array)) {
            type.type = unit_.types.array_of(plain(type->element), type->length);
        }
        type.is_const = type.is_restrict = false;
        type.alignment = 0;
        return type;
    }

    /// Gives the variable a place in each work-item's memory, which becomes its initialiser.
    void keep(Variable& variable) {
        const QualifiedType type = plain(variable.type);
        const std::size_t alignment =
            std::max({variable.alignment, alignment_of(variable.type), alignment_of(type)});
        const std::size_t stride = rounded_up(size_of(type).value_or(0), alignment);
        const std::size_t offset = rounded_up(size_, alignment);
        size_ = offset + stride;

        const Expression* const address = build_.helper(
            {.function = "item_place",
             .device_file = "target/item_loops.cuh",
             .observes = {.range = true}},
            unit_.types.pointer_to({unit_.types.built_in("void")}),
            {build_.integer(offset, Scalar::int64), build_.integer(stride, Scalar::int64)});
        const Expression* const pointer =
            unit_.add({Expression::Kind::cast, {unit_.types.pointer_to(type)}, {}, {address}});
        Expression* const place = unit_.add({Expression::Kind::prefix, type, {}, {pointer}, "*"});
        place->is_lvalue = true;

        first_values_[&variable] = std::exchange(variable.initializer, place);
        variable.type = type;
        variable.is_reference = escaped_.contains(&variable) || type.is_volatile ||
                                type->is(Type::Kind::array) || type->is(Type::Kind::record);
    }

    bool is_kept(const Variable* variable) const { return first_values_.contains(variable); }

    /// What is left of a kept variable's declaration.
    const Statement* initialization(const Variable& variable) {
        const Expression* const value = first_values_.at(&variable);
        if (value == nullptr) {
            return build_.evaluate(nullptr);
        }
        if (!variable.is_reference && !value->is(Expression::Kind::list)) {
            return build_.assign(build_.use(variable), value, variable.location);
        }
        Variable& first = build_.variable("first", variable.type, variable.location);
        first.initializer = value;
        const Expression* const copy =
            build_.helper({.function = "copy_object", .device_file = "target/item_loops.cuh"},
                          unit_.types.built_in("void"), {build_.use(variable), build_.use(first)});
        return &build_.block({build_.declare(first), build_.evaluate(copy, variable.location)});
    }

    /// The variables to declare at the region's start, in their order.
    std::vector<const Variable*> imports_of(const Effects& effects) {
        Variables needed = effects.mentioned;
        std::vector<const Variable*> imports;
        for (const Variable* const variable : variables_ | std::views::reverse) {
            const bool is_recomputed =
                plan_.is_recomputable(*variable) && !effects.declared.contains(variable);
            if (!needed.contains(variable) || !(is_recomputed || is_kept(variable))) {
                continue;
            }
            imports.push_back(variable);
            if (is_recomputed) {
                const Variables& used = effects_.of(*variable->initializer).mentioned;
                needed.insert(used.begin(), used.end());
            }
        }
        std::ranges::reverse(imports);
        return imports;
    }

    void write(const Region& region, const Effects& effects) {
        Statement& body = build_.block();
        Statements stores;
        for (const Variable* const variable : imports_of(effects)) {
            body.children.push_back(build_.declare(*variable));
            const bool changes =
                effects.assigned.contains(variable) ||
                (effects.declared.contains(variable) && first_values_.at(variable) != nullptr);
            if (changes && !variable->is_reference) {
                stores.push_back(build_.assign(variable->initializer, build_.use(*variable)));
            }
        }
        Statement& work = build_.block();
        for (const Statement* const leaf : region.leaves) {
            const bool declares_kept = !leaf->variables.empty() && is_kept(leaf->variables.front());
            work.children.push_back(declares_kept ? initialization(*leaf->variables.front()) : leaf);
        }
        Statement& rest = build_.block({&work});
        if (!region.end_label.empty()) {
            rest.children.push_back(&build_.labelled(Statement::Kind::label, region.end_label));
        }
        rest.children.insert(rest.children.end(), stores.begin(), stores.end());
        body.children.push_back(&rest);
        region.loop->children = {&body};
        region.loop->item_loop.is_independent = !effects.is_ordered && !effects.needs_private_memory;
    }

    Unit& unit_;
    Builder build_;
    const Plan& plan_;
    /// Not the plan's, which remembers the leaves as they were before their exits were rewritten.
    EffectFinder effects_;
    std::vector<Variable*> variables_;
    Variables escaped_;
    /// The kept variables, each with the initialiser that it had.
    std::map<const Variable*, const Expression*> first_values_;
    std::size_t size_ = 0;
};

} // namespace

std::size_t complete_regions(Unit& unit, const KernelCopy& copy, const Plan& plan,
                             const std::vector<Region>& regions, Variable* pause) {
    return RegionWriter(unit, copy, plan, pause).run(regions);
}

} // namespace clc
