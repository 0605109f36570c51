#include "compiler/passes/work_groups/split.hpp"

#include "compiler/analysis/call_graph.hpp"
#include "compiler/passes/work_groups/regions.hpp"

#include <algorithm>

namespace clc {
namespace {

/// Walks the split statements in order. Leaves gather in a region, until something comes that the
/// group must do between two loops over its work-items.
class Splitter {
public:
    Splitter(Unit& unit, const KernelCopy& copy, const Plan& plan, EffectFinder& effects)
        : unit_(unit), build_(unit), copy_(copy), plan_(plan), effects_(effects),
          pause_(build_.variable("pause", {build_.int_type()}, {})) {}

    /// Fills the group function's body, and returns the bytes that each work-item keeps.
    std::size_t run(Statement& body) {
        out_ = &body.children;
        const bool pauses = may_pause(*copy_.body);
        if (pauses) {
            leaves_.push_back(set_pause(0));
        }
        visit(*copy_.body);
        end_region(Region::Kind::last);
        return complete_regions(unit_, copy_, plan_, regions_, pauses ? &pause_ : nullptr);
    }

private:
    bool may_pause(const Statement& statement) const {
        if (!plan_.is_split(statement)) {
            return !plan_.exits_of(statement).empty();
        }
        return (statement.value != nullptr && !plan_.is_uniform(*statement.value)) ||
               std::ranges::any_of(statement.children,
                                   [&](const Statement* child) { return may_pause(*child); });
    }

    /// The number for which work-items are paused until the end of `statement`.
    std::size_t place_of(const Statement& statement) {
        return places_.try_emplace(&statement, places_.size() + 1).first->second;
    }

    const Statement* set_pause(std::size_t place) {
        return build_.assign(build_.use(pause_), build_.integer(place));
    }

    const Expression* on_items(std::string_view function, Operands arguments = {}) {
        return build_.helper({.function = function,
                              .device_file = "target/item_loops.cuh",
                              .observes = {.range = true}},
                             build_.int_type(), std::move(arguments));
    }

    /// Ends the region, and changes which work-items are active.
    void change_items(std::string_view function, const Statement& place) {
        end_region();
        out_->push_back(build_.evaluate(on_items(function, {build_.integer(place_of(place))})));
    }

    void end_region(Region::Kind kind = Region::Kind::inner) {
        if (leaves_.empty()) {
            return;
        }
        Region& region = regions_.emplace_back(
            Region{&build_.statement(Statement::Kind::item_loop), std::exchange(leaves_, {}), {}});
        region.loop->item_loop.skips_paused = some_may_be_paused_;
        out_->push_back(region.loop);
        for (const auto& [jump, target] : exits_) {
            region.end_label = "kiln_item_end";
            const Statement* const leave = &build_.labelled(Statement::Kind::go_to, region.end_label);
            *jump = build_.block(kind == Region::Kind::last
                                     ? Statements{leave}
                                     : Statements{set_pause(place_of(*target)), leave});
        }
        if (kind != Region::Kind::last && (!exits_.empty() || ends_with_branch_)) {
            out_->push_back(build_.evaluate(on_items("count_active_items")));
            some_may_be_paused_ = true;
        }
        exits_.clear();
        ends_with_branch_ = false;
    }

    void visit(const Statement& statement) {
        if (Plan::is_barrier(statement)) {
            for (const Expression* const argument : statement.value->operands) {
                if (!effects_.of(*argument).assigned.empty() || !effects_.of(*argument).is_pure()) {
                    add_leaf(*build_.evaluate(argument, statement.location));
                }
            }
            end_region();
        } else if (!plan_.is_split(statement)) {
            add_leaf(statement);
        } else if (statement.is_loop()) {
            split_loop(statement);
        } else if (statement.is(Statement::Kind::if_else)) {
            split_choice(statement);
        } else {
            split_block(statement);
        }
    }

    void add_leaf(const Statement& leaf) {
        if (leaf.is(Statement::Kind::label)) {
            return; // The jumps to the end of an inlined function have become pauses.
        }
        if (!plan_.is_uniform(leaf)) {
            leaves_.push_back(&leaf);
            for (const KernelCopy::Jump& exit : plan_.exits_of(leaf)) {
                exits_.push_back(exit);
                place_of(*exit.target);
            }
            return;
        }
        // The group runs it ahead of the region that is gathering, if that can't tell.
        const Effects& effects = effects_.of(leaf);
        const auto is_affected = [&](const Statement* earlier) {
            return std::ranges::any_of(effects.assigned, [&](const Variable* variable) {
                return effects_.of(*earlier).mentioned.contains(variable);
            });
        };
        const bool acts = effects.has_loop || !effects.assigned.empty();
        if ((acts && !exits_.empty()) || std::ranges::any_of(leaves_, is_affected)) {
            end_region();
        }
        const bool needs_guard = acts && some_may_be_paused_ && leaf.variables.empty();
        out_->push_back(needs_guard ? &build_.when(on_items("has_active_items"), &leaf) : &leaf);
    }

    void split_block(const Statement& block) {
        for (const Statement* const child : block.children) {
            visit(*child);
        }
        if (places_.contains(&block) && &block != copy_.body) {
            change_items("resume_items", block);
        }
    }

    /// A block of the group's, with what `write` adds.
    template <class Write> const Statement* group_block(const Write& write) {
        Statement& block = build_.block();
        Statements* const outer = std::exchange(out_, &block.children);
        write();
        end_region();
        out_ = outer;
        return &block;
    }

    void split_choice(const Statement& choice) {
        const auto branch = [&](const Statement* block) { return group_block([&] { visit(*block); }); };
        if (plan_.is_uniform(*choice.value)) {
            end_region();
            Statement& own = build_.when(choice.value, branch(choice.children.front()));
            if (choice.children.size() == 2) {
                own.children.push_back(branch(choice.children.back()));
            }
            out_->push_back(&own);
            return;
        }
        leaves_.push_back(&build_.when(build_.negation(choice.value), set_pause(place_of(choice))));
        ends_with_branch_ = true;
        end_region();
        for (const Statement* const block : choice.children) {
            if (block != choice.children.front()) {
                change_items("trade_items", choice);
            }
            out_->push_back(&build_.when(on_items("has_active_items"), branch(block)));
        }
        change_items("resume_items", choice);
    }

    void split_loop(const Statement& loop) {
        const KernelCopy::LoopHead& head = copy_.loops.at(&loop);
        const auto test = [&] {
            if (head.test != nullptr && plan_.is_uniform(*loop.value)) {
                end_region();
                out_->push_back(head.test);
            } else if (head.test != nullptr) {
                add_leaf(*head.test);
            }
        };
        end_region();
        some_may_be_paused_ = some_may_be_paused_ || may_pause(loop);
        Statement& own = build_.statement(Statement::Kind::while_loop, loop.location);
        own.value = some_may_be_paused_ ? on_items("has_active_items") : build_.integer(1);
        own.children = {group_block([&] {
            const bool tests_last = loop.is(Statement::Kind::do_loop);
            if (!tests_last) {
                test();
            }
            visit(*loop.children.back());
            std::ranges::for_each(head.steps, [&](const Statement* step) { visit(*step); });
            if (tests_last) {
                test();
            }
        })};
        out_->push_back(&own);
    }

    Unit& unit_;
    Builder build_;
    const KernelCopy& copy_;
    const Plan& plan_;
    EffectFinder& effects_;
    Variable& pause_;
    std::map<const Statement*, std::size_t> places_;
    std::vector<Region> regions_;
    /// The group's block that is being written.
    Statements* out_ = nullptr;
    bool some_may_be_paused_ = false;
    /// The region that is gathering, and the ways in which it pauses work-items.
    Statements leaves_;
    std::vector<KernelCopy::Jump> exits_;
    bool ends_with_branch_ = false;
};

/// For a kernel with nothing to cut: one loop that calls it.
const Statement* loop_over_calls(Unit& unit, const Function& kernel, const Traits& traits) {
    Builder build(unit);
    Expression call{.kind = Expression::Kind::call,
                    .type = {kernel.type->element.type},
                    .location = kernel.location,
                    .function = &kernel};
    for (const Variable* const parameter : kernel.parameters) {
        call.operands.push_back(build.use(*parameter));
    }
    Statement& loop = build.statement(Statement::Kind::item_loop);
    loop.children = {build.evaluate(unit.add(std::move(call)), kernel.location)};
    loop.item_loop.is_independent = !traits.is_ordered && !traits.needs_private_memory;
    return &loop;
}

std::optional<GroupFunction> split_kernel(Unit& unit, const Function& kernel) {
    EffectFinder effects;
    const Effects& whole = effects.of(*kernel.body);
    Statement& body = Builder(unit).block();
    Function& function = unit.functions.emplace_back(Function{.name = "kiln_group_" + kernel.name,
                                                              .type = kernel.type,
                                                              .location = kernel.location,
                                                              .body = &body,
                                                              .parameters = kernel.parameters,
                                                              .own_usage = {.range = true}});
    if (!whole.is_rigid && (whole.waits || whole.has_loop)) {
        const KernelCopy copy = copy_kernel(unit, kernel, effects);
        const Plan plan(copy, effects);
        if (plan.is_possible() && (whole.waits || plan.splits_anything())) {
            function.temporaries = copy.temporaries;
            return GroupFunction{&function, Splitter(unit, copy, plan, effects).run(body)};
        }
    }
    if (whole.waits) {
        return std::nullopt;
    }
    body.children = {loop_over_calls(unit, kernel, whole)};
    return GroupFunction{&function, 0};
}

} // namespace

void split_at_barriers(Unit& unit) {
    // It refuses recursion, and calls of functions that have no body.
    const CallGraph checked(unit);
    for (const Function* const kernel : unit.kernels) {
        if (const std::optional<GroupFunction> function = split_kernel(unit, *kernel)) {
            unit.group_functions.emplace(kernel, *function);
        }
    }
}

} // namespace clc
