#include "compiler/passes/work_groups/split.hpp"

#include "compiler/analysis/call_graph.hpp"
#include "compiler/passes/work_groups/guards.hpp"
#include "compiler/passes/work_groups/regions.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace clc {
namespace {

/// Walks the split statements in order. Leaves gather in a region, until something comes that the
/// group must do between two loops over its work-items.
class Splitter {
public:
    Splitter(Unit& unit, const KernelCopy& copy, const Plan& plan, EffectFinder& effects)
        : unit_(unit), build_(unit), copy_(copy), plan_(plan), effects_(effects),
          guards_(plan, effects), pause_(build_.variable("pause", {build_.int_type()}, {})) {}

    /// Fills the group function's body, and returns the bytes that each work-item keeps.
    std::size_t run(Statement& body) {
        out_ = &body.children;
        const Statements& all = copy_.body->children;
        const auto is_cut = [&](const Statement* one) {
            return Plan::is_barrier(*one) || plan_.is_split(*one);
        };
        const auto tail = std::find_if(all.rbegin(), all.rend(), is_cut).base();
        std::for_each(all.begin(), tail, [&](const Statement* child) { visit(*child); });
        add_tail({tail, all.end()});
        end_region(Region::Kind::last);
        if (some_may_be_paused_) {
            body.children.insert(body.children.begin(),
                                 build_.evaluate(on_items("activate_all_items")));
        }
        return complete_regions(unit_, copy_, plan_, regions_,
                                some_may_be_paused_ ? &pause_ : nullptr);
    }

private:
    bool may_pause(const Statement& statement) const {
        if (!plan_.is_split(statement)) {
            return !plan_.exits_of(statement).empty();
        }
        return plan_.is_in_lockstep(statement) ||
               (statement.value != nullptr && !plan_.is_uniform(*statement.value)) ||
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

    const Statement* leave() { return &build_.labelled(Statement::Kind::go_to, Region::end_label); }

    Statement& pause_until(const Statement& place) {
        return build_.block({set_pause(place_of(place)), leave()});
    }

    const Expression* is_paused_for(std::size_t place) {
        return unit_.add({Expression::Kind::binary,
                          {build_.int_type()},
                          {},
                          {build_.use(pause_), build_.integer(place)},
                          "=="});
    }

    const Expression* on_items(std::string_view function, Operands arguments = {}) {
        return build_.helper(
            {.function = function, .device_file = "target/pauses.cuh", .observes = {.range = true}},
            build_.int_type(), std::move(arguments));
    }

    /// Ends the region, and changes which work-items are active.
    void change_items(std::string_view function, const Statement& place) {
        end_region();
        out_->push_back(build_.evaluate(on_items(function, {build_.integer(place_of(place))})));
    }

    void end_region(Region::Kind kind = Region::Kind::inner) {
        const Expression* const guard = std::exchange(guard_, nullptr);
        if (leaves_.empty()) {
            return;
        }
        Statement& loop = build_.statement(Statement::Kind::item_loop);
        loop.item_loop = {.skips_paused = some_may_be_paused_ && kind != Region::Kind::for_all,
                          .repeats = kind == Region::Kind::repeated};
        regions_.push_back({&loop, std::exchange(leaves_, {}), guard, loops_ != 0});
        out_->push_back(&loop);
        for (const auto& [jump, target] : exits_) {
            *jump = kind == Region::Kind::last ? build_.block({leave()}) : pause_until(*target);
        }
        if (kind != Region::Kind::last && (!exits_.empty() || sets_pause_)) {
            out_->push_back(build_.evaluate(on_items("count_active_items")));
            some_may_be_paused_ = true;
        }
        exits_.clear();
        sets_pause_ = false;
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
        } else if (plan_.is_in_lockstep(statement)) {
            repeat_in_lockstep(statement);
        } else if (statement.is_loop()) {
            split_loop(statement);
        } else if (statement.is(Statement::Kind::if_else)) {
            split_choice(statement);
        } else {
            split_block(statement);
        }
    }

    void note_exits(const Statement& leaf) {
        for (const KernelCopy::Jump& exit : plan_.exits_of(leaf)) {
            exits_.push_back(exit);
            place_of(*exit.target);
        }
    }

    /// Whether it is an `if` with no `else`, whose condition being `wanted` is a guard.
    bool has_guard(const Statement& leaf, bool wanted) {
        return leaf.is(Statement::Kind::if_else) && leaf.children.size() == 1 && exits_.empty() &&
               guards_.is_guard(*leaf.value, wanted);
    }

    /// Takes the leaves after the last cut. There, the opposite of `if (x >= width) return;` can
    /// guard all the rest, unless the group has something to do in between.
    void add_tail(std::span<const Statement* const> leaves) {
        const bool can_be_guarded = std::ranges::none_of(leaves, [&](const Statement* leaf) {
            return leaf->variables.empty() && plan_.is_uniform(*leaf);
        });
        for (const Statement* const leaf : leaves) {
            if (can_be_guarded && has_guard(*leaf, /*wanted=*/false) &&
                only_returns(*leaf->children.front())) {
                const Expression* const own = build_.negation(leaf->value);
                const Expression* const all = guard_ != nullptr ? build_.both(guard_, own) : own;
                end_region();
                guard_ = all;
            } else {
                add_leaf(*leaf);
            }
        }
    }

    static bool only_returns(const Statement& block) {
        return block.children.size() == 1 &&
               block.children.front()->is(Statement::Kind::return_from);
    }

    void add_leaf(const Statement& leaf) {
        // The jumps to the end of an inlined function have become pauses, and a variable that can
        // be recomputed is declared wherever it is used.
        if (leaf.is(Statement::Kind::label) ||
            (!leaf.variables.empty() && plan_.is_recomputable(*leaf.variables.front()))) {
            return;
        }
        if (plan_.is_uniform(leaf)) {
            return add_to_group(leaf);
        }
        if (guard_ == nullptr && has_guard(leaf, /*wanted=*/true) &&
            !plan_.is_uniform(*leaf.value) && plan_.exits_of(leaf).empty() &&
            effects_.of(leaf).uses_memory) {
            end_region();
            guard_ = leaf.value;
            leaves_ = {leaf.children.front()};
            return end_region();
        }
        leaves_.push_back(&leaf);
        note_exits(leaf);
    }

    /// The group runs a uniform leaf ahead of the region that is gathering, if that can't tell.
    void add_to_group(const Statement& leaf) {
        const Effects& effects = effects_.of(leaf);
        const auto is_affected = [&](const Statement* earlier) {
            return std::ranges::any_of(effects.assigned, [&](const Variable* variable) {
                return plan_.needs_of(effects_.of(*earlier)).contains(variable);
            });
        };
        const bool acts = leaf.variables.empty();
        if ((acts && !exits_.empty()) || std::ranges::any_of(leaves_, is_affected)) {
            end_region();
        }
        out_->push_back(acts && some_may_be_paused_
                            ? &build_.when(on_items("has_active_items"), &leaf)
                            : &leaf);
    }

    void split_block(const Statement& block) {
        for (const Statement* const child : block.children) {
            visit(*child);
        }
        if (places_.contains(&block)) {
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
        const auto branch = [&](const Statement* block) {
            return group_block([&] { visit(*block); });
        };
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
        sets_pause_ = true;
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
        ++loops_;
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
        --loops_;
        out_->push_back(&own);
    }

    /// One step of the loop becomes one region, which is repeated.
    void repeat_in_lockstep(const Statement& loop) {
        const KernelCopy::LoopHead& head = copy_.loops.at(&loop);
        Statements step = loop.children.back()->children;
        step.insert(step.end(), head.steps.begin(), head.steps.end());
        if (head.test != nullptr) {
            step.insert(loop.is(Statement::Kind::do_loop) ? step.end() : step.begin(), head.test);
        }
        end_region();
        leaves_.push_back(&build_.when(build_.use(pause_), leave()));
        Statements farewells;
        for (const Statement* const leaf : step) {
            if (const Statement* const farewell = farewell_of(*leaf)) {
                farewells.push_back(farewell);
                leaves_.push_back(&build_.when(leaf->value, &pause_until(*farewell)));
            } else if (leaf->variables.empty() ||
                       !plan_.is_recomputable(*leaf->variables.front())) {
                leaves_.push_back(leaf);
                note_exits(*leaf);
            }
        }
        sets_pause_ = true;
        end_region(Region::Kind::repeated);
        for (const Statement* const farewell : farewells) {
            leaves_.push_back(&build_.when(is_paused_for(place_of(*farewell)), farewell));
            note_exits(*farewell);
        }
        end_region(Region::Kind::for_all);
    }

    Unit& unit_;
    Builder build_;
    const KernelCopy& copy_;
    const Plan& plan_;
    EffectFinder& effects_;
    Guards guards_;
    Variable& pause_;
    std::map<const Statement*, std::size_t> places_;
    std::vector<Region> regions_;
    /// The group's block that is being written.
    Statements* out_ = nullptr;
    std::size_t loops_ = 0;
    bool some_may_be_paused_ = false;
    /// The region that is gathering, and the ways in which it pauses work-items.
    Statements leaves_;
    const Expression* guard_ = nullptr;
    std::vector<KernelCopy::Jump> exits_;
    bool sets_pause_ = false;
};

/// For a kernel that can't be copied, and has no barrier: one loop that calls it.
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
    if (whole.needs_stack) {
        return std::nullopt;
    }
    Statement& body = Builder(unit).block();
    Function& function = unit.functions.emplace_back(Function{.name = "kiln_group_" + kernel.name,
                                                              .type = kernel.type,
                                                              .location = kernel.location,
                                                              .body = &body,
                                                              .parameters = kernel.parameters,
                                                              .own_usage = {.range = true}});
    if (!whole.is_rigid) {
        const KernelCopy copy = copy_kernel(unit, kernel, effects);
        const Plan plan(copy, effects);
        if (plan.is_possible()) {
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
