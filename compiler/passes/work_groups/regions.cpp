#include "compiler/passes/work_groups/regions.hpp"

#include <algorithm>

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
            // The list of the active work-items' runs takes twice as much again.
            size_ *= 3;
        }
    }

    std::size_t run(const std::vector<Region>& regions) {
        std::vector<const Effects*> contents;
        Variables outliving;
        for (const Region& region : regions) {
            const Effects& effects =
                *contents.emplace_back(&effects_.of(build_.block(region.leaves)));
            std::ranges::set_difference(effects.mentioned, effects.declared,
                                        std::inserter(outliving, outliving.end()));
            // A pointer can reach a variable from a region that doesn't name it.
            for (const Statement* const leaf :
                 &region != &regions.back() ? region.leaves : Statements()) {
                std::ranges::copy_if(
                    leaf->variables, std::inserter(outliving, outliving.end()),
                    [&](const Variable* variable) { return escaped_.contains(variable); });
            }
            keeps_vectors_whole_ =
                keeps_vectors_whole_ || (region.is_in_loop && moves_own_vectors(effects));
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
    struct Kept {
        /// The initialiser that it had.
        const Expression* first_value;
        const Expression* offset;
    };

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

        variable.is_reference = escaped_.contains(&variable) || type.is_volatile ||
                                type->is(Type::Kind::array) || type->is(Type::Kind::record);
        kept_[&variable] = {variable.initializer, build_.integer(offset, Scalar::int64)};
        variable.type = type;
        if (is_in_lanes(variable)) {
            variable.initializer =
                in_memory("load_lanes", CallForm::typed, type.type, {kept_[&variable].offset});
            return;
        }
        const Expression* const address = in_memory(
            "item_place", CallForm::single, unit_.types.pointer_to({unit_.types.built_in("void")}),
            {kept_[&variable].offset, build_.integer(stride, Scalar::int64)});
        const Expression* const pointer =
            unit_.add({Expression::Kind::cast, {unit_.types.pointer_to(type)}, {}, {address}});
        Expression* const place = unit_.add({Expression::Kind::prefix, type, {}, {pointer}, "*"});
        place->is_lvalue = true;
        variable.initializer = place;
    }

    /// Whether each work-item reads or writes vectors of its own in memory.
    bool moves_own_vectors(const Effects& effects) const {
        return std::ranges::any_of(effects.accesses, [&](const Expression* access) {
            const auto is_same_for_all = [&](const Expression* part) {
                return plan_.is_uniform(*part);
            };
            return access->type->is_vector() &&
                   !std::ranges::all_of(access->operands, is_same_for_all);
        });
    }

    bool is_in_lanes(const Variable& variable) const {
        return variable.type->is_vector() && !variable.is_reference && !keeps_vectors_whole_;
    }

    const Expression* in_memory(std::string_view function, CallForm form, const Type* result,
                                Operands arguments) {
        return build_.helper({.function = function,
                              .device_file = "target/item_memory.cuh",
                              .observes = {.range = true},
                              .form = form},
                             result, std::move(arguments));
    }

    const Statement* store(const Variable& variable) {
        if (!is_in_lanes(variable)) {
            return build_.assign(variable.initializer, build_.use(variable));
        }
        return build_.evaluate(in_memory("store_lanes", CallForm::overloaded,
                                         unit_.types.built_in("void"),
                                         {kept_.at(&variable).offset, build_.use(variable)}));
    }

    bool is_kept(const Variable* variable) const { return kept_.contains(variable); }

    /// What is left of a kept variable's declaration.
    const Statement* initialization(const Variable& variable) {
        const Expression* const value = kept_.at(&variable).first_value;
        if (value == nullptr) {
            return build_.evaluate(nullptr);
        }
        if (!variable.is_reference && !value->is(Expression::Kind::list)) {
            return build_.assign(build_.use(variable), value, variable.location);
        }
        Variable& first = build_.variable("first", variable.type, variable.location);
        first.initializer = value;
        const Expression* const copy =
            build_.helper({.function = "copy_object", .device_file = "target/item_memory.cuh"},
                          unit_.types.built_in("void"), {build_.use(variable), build_.use(first)});
        return &build_.block({build_.declare(first), build_.evaluate(copy, variable.location)});
    }

    /// The variables to declare at the region's start, in their order.
    std::vector<const Variable*> imports_of(const Effects& effects) {
        const Variables needs = plan_.needs_of(effects);
        std::vector<const Variable*> imports;
        std::ranges::copy_if(
            variables_, std::back_inserter(imports), [&](const Variable* variable) {
                return needs.contains(variable) &&
                       (is_kept(variable) ||
                        (plan_.is_recomputable(*variable) && !effects.declared.contains(variable)));
            });
        return imports;
    }

    void write(const Region& region, const Effects& effects) {
        Statement& body = build_.block();
        Statements stores;
        for (const Variable* const variable : imports_of(effects)) {
            body.children.push_back(build_.declare(*variable));
            const bool changes =
                effects.assigned.contains(variable) ||
                (effects.declared.contains(variable) && kept_.at(variable).first_value != nullptr);
            if (changes && !variable->is_reference) {
                stores.push_back(store(*variable));
            }
        }
        Statement& work = build_.block();
        for (const Statement* const leaf : region.leaves) {
            const bool declares_kept = !leaf->variables.empty() && is_kept(leaf->variables.front());
            work.children.push_back(declares_kept ? initialization(*leaf->variables.front())
                                                  : leaf);
        }
        Statement& rest = build_.block({&work});
        const auto leaves = [](const Statement* jump) { return jump->label == Region::end_label; };
        if (std::ranges::any_of(effects.jumps, leaves)) {
            rest.children.push_back(&build_.labelled(Statement::Kind::label, Region::end_label));
        }
        rest.children.insert(rest.children.end(), stores.begin(), stores.end());
        body.children.push_back(&rest);
        Statement& loop = *region.loop;
        loop.children = {&body};
        if (region.guard != nullptr) {
            loop.children.push_back(guard_function(*region.guard));
        }
        loop.item_loop.is_independent = !effects.is_ordered && !effects.needs_private_memory;
        // Any of the others would keep it from using vectors anyway.
        if (effects.reads_images && loop.item_loop.is_independent && !effects.writes_images) {
            add_plain_image_version(loop, effects);
        }
    }

    const Statement* guard_function(const Expression& guard) {
        Statement& body = build_.block();
        for (const Variable* const variable : imports_of(effects_.of(guard))) {
            body.children.push_back(build_.declare(*variable));
        }
        Statement& result = build_.statement(Statement::Kind::return_from, guard.location);
        result.value = &guard;
        body.children.push_back(&result);
        return &body;
    }

    /// Makes `loop` into `if (its images are plain) loop else loop`. In the first, the compiler
    /// drops the code for other formats, which would keep it from using vectors.
    void add_plain_image_version(Statement& loop, const Effects& effects) {
        const Expression* are_plain = nullptr;
        for (const Variable* const image : variables_) {
            if (image->type->is(Type::Kind::image) && image->type.access == ImageAccess::read &&
                effects.mentioned.contains(image) && !effects.declared.contains(image)) {
                const Expression* const own =
                    build_.helper({.function = "is_plain", .device_file = "target/image.cuh"},
                                  build_.int_type(), {build_.use(*image)});
                are_plain = are_plain != nullptr ? build_.both(are_plain, own) : own;
            }
        }
        if (are_plain != nullptr) {
            const Statement* const copy = &unit_.statements.emplace_back(loop);
            loop = build_.when(are_plain, copy);
            loop.children.push_back(copy);
        }
    }

    Unit& unit_;
    Builder build_;
    const Plan& plan_;
    /// Not the plan's, which remembers the leaves as they were before their exits were rewritten.
    EffectFinder effects_;
    std::vector<Variable*> variables_;
    Variables escaped_;
    std::map<const Variable*, Kept> kept_;
    std::size_t size_ = 0;
    /// Where the kernel's loops work on whole vectors, taking those apart would only cost time.
    bool keeps_vectors_whole_ = false;
};

} // namespace

std::size_t complete_regions(Unit& unit, const KernelCopy& copy, const Plan& plan,
                             const std::vector<Region>& regions, Variable* pause) {
    return RegionWriter(unit, copy, plan, pause).run(regions);
}

} // namespace clc
