#include "compiler/passes/work_groups/plan.hpp"

#include <algorithm>

namespace clc {
namespace {

/// Whether the group may compute it even if no work-item gets there. A loop might not end then.
bool is_harmless(const Effects& effects) { return effects.assigned.empty() && !effects.has_loop; }

} // namespace

Plan::Plan(const KernelCopy& copy, EffectFinder& effects)
    : copy_(copy), effects_(effects), forms_(copy, effects) {
    // Each round gives up on the loops that turn out to be uneven.
    for (std::size_t given_up = SIZE_MAX; is_possible_ && given_up != uneven_loops_.size();) {
        given_up = uneven_loops_.size();
        split_ = {copy.body};
        choose_splits(*copy.body);
        find_varying();
    }
    find_recomputable();
}

bool Plan::is_barrier(const Statement& statement) {
    return statement.is(Statement::Kind::expression) && statement.value != nullptr &&
           statement.value->is(Expression::Kind::built_in) &&
           statement.value->built_in->observes.waits;
}

/// Returns whether the statement is split, or is a barrier.
bool Plan::choose_splits(const Statement& statement) {
    if (is_barrier(statement)) {
        return true;
    }
    if (!statement.is(Statement::Kind::block) && !statement.is(Statement::Kind::if_else) &&
        !statement.is_loop()) {
        is_possible_ = is_possible_ && !effects_.of(statement).waits;
        return false;
    }
    for (const Expression* const part : {statement.value, statement.step}) {
        is_possible_ = is_possible_ && (part == nullptr || !effects_.of(*part).waits);
    }
    bool is_split = statement.is_loop() && choose_form(statement);
    for (const Statement* const child : statement.children) {
        is_split = choose_splits(*child) || is_split;
    }
    if (is_split) {
        split_.insert(&statement);
        // The branches and the body are cut with it, even if they hold no barrier.
        if (!statement.is(Statement::Kind::block)) {
            split_.insert(statement.children.back());
        }
        if (statement.is(Statement::Kind::if_else)) {
            split_.insert(statement.children.front());
        }
    }
    return is_split;
}

/// Returns whether to split a loop for speed's sake.
bool Plan::choose_form(const Statement& loop) {
    const LoopForm form = forms_.of(loop);
    if (form == LoopForm::in_lockstep) {
        in_lockstep_.insert(&loop);
    } else if (form == LoopForm::turned_if_even) {
        on_trial_.insert(&loop);
    }
    return form != LoopForm::plain && !uneven_loops_.contains(&loop);
}

void Plan::find_varying() {
    varying_.clear();
    diverging_.clear();
    for (const Variable* const variable : effects_.of(*copy_.body).escaped) {
        if (!is_read_only(innermost(variable->type))) {
            varying_.insert(variable);
        }
    }
    for (std::size_t known = SIZE_MAX; known != varying_.size() + diverging_.size();) {
        known = varying_.size() + diverging_.size();
        lives_.clear();
        position_ = 0;
        visit(*copy_.body, {});
    }
}

void Plan::visit(const Statement& statement, Nesting nesting) {
    ++position_;
    if (!is_split(statement)) {
        return visit_leaf(statement, nesting);
    }
    if (statement.is_loop()) {
        return visit_loop(statement, nesting);
    }
    Nesting inner = nesting;
    ++inner.depth;
    inner_depths_[&statement] = inner.depth;
    if (statement.is(Statement::Kind::if_else)) {
        note_assignments(effects_.of(*statement.value), /*is_uniform=*/false, nesting);
    }
    if (diverging_.contains(&statement) ||
        (statement.value != nullptr && !is_uniform(*statement.value))) {
        inner.varying_depth = inner.depth;
    }
    for (const Statement* const child : statement.children) {
        visit(*child, inner);
    }
    for (const Statement* const child : statement.children) {
        for (const Variable* const variable : child->variables) {
            lives_[variable].end = position_;
        }
    }
}

void Plan::visit_loop(const Statement& loop, Nesting nesting) {
    const KernelCopy::LoopHead& head = copy_.loops.at(&loop);
    if (on_trial_.contains(&loop) && diverging_.contains(head.own_block)) {
        uneven_loops_.insert(&loop);
    }
    nesting.is_repeated = is_in_lockstep(loop);
    if (head.test != nullptr) {
        visit(*head.test, nesting);
    }
    visit(*loop.children.back(), nesting);
    for (const Statement* const step : head.steps) {
        visit(*step, nesting);
    }
}

void Plan::visit_leaf(const Statement& leaf, Nesting nesting) {
    const Effects& effects = effects_.of(leaf);
    const bool is_whole_uniform = is_uniform(leaf) && !nesting.is_repeated;
    for (const Variable* const variable : leaf.variables) {
        lives_[variable] = {.depth = nesting.depth, .start = position_};
        if (!is_whole_uniform) {
            varying_.insert(variable);
        }
    }
    note_assignments(effects, is_whole_uniform, nesting);
    for (const KernelCopy::Jump& exit : exits_of(leaf)) {
        const bool varies = !is_uniform(effects) || nesting.is_repeated ||
                            nesting.varying_depth > inner_depths_.at(exit.target);
        // Work-items that have returned see no variable again.
        if (varies && exit.target != copy_.body) {
            diverging_.insert(exit.target);
        }
    }
}

void Plan::note_assignments(const Effects& effects, bool is_uniform, Nesting nesting) {
    for (const Variable* const variable : effects.assigned) {
        const auto life = lives_.find(variable);
        if (life == lives_.end()) {
            continue;
        }
        life->second.assignments.push_back(position_);
        if (!is_uniform || nesting.varying_depth > life->second.depth) {
            varying_.insert(variable);
        }
    }
}

bool Plan::is_uniform(const Effects& effects) const {
    return effects.is_pure() && !effects.depends_on_item &&
           std::ranges::all_of(effects.mentioned,
                               [&](const Variable* variable) { return is_uniform(*variable); });
}

bool Plan::is_uniform(const Statement& leaf) const {
    const Effects& effects = effects_.of(leaf);
    if (leaf.variables.empty()) {
        return is_uniform(effects) && exits_of(leaf).empty();
    }
    const bool is_shared_anyway =
        innermost(leaf.variables.front()->type).space != AddressSpace::unnamed;
    return is_shared_anyway || (is_uniform(effects) && is_harmless(effects));
}

bool Plan::is_uniform(const Expression& condition) const {
    const Effects& effects = effects_.of(condition);
    return is_uniform(effects) && is_harmless(effects);
}

Variables Plan::needs_of(const Effects& effects) const {
    Variables needs = effects.mentioned;
    for (std::vector<const Variable*> open(needs.begin(), needs.end()); !open.empty();) {
        const Variable& variable = *open.back();
        open.pop_back();
        if (is_recomputable(variable)) {
            std::ranges::copy_if(effects_.of(*variable.initializer).mentioned,
                                 std::back_inserter(open),
                                 [&](const Variable* used) { return needs.insert(used).second; });
        }
    }
    return needs;
}

std::vector<KernelCopy::Jump> Plan::exits_of(const Statement& leaf) const {
    std::vector<KernelCopy::Jump> exits;
    for (const Statement* const statement : effects_.of(leaf).jumps) {
        if (const KernelCopy::Jump& jump = copy_.jumps.at(statement); is_split(*jump.target)) {
            exits.push_back(jump);
        }
    }
    return exits;
}

void Plan::find_recomputable() {
    const Variables& escaped = effects_.of(*copy_.body).escaped;
    for (const Variable* const variable : copy_.variables) {
        const auto life = lives_.find(variable);
        if (life == lives_.end() || is_uniform(*variable) || variable->initializer == nullptr ||
            !life->second.assignments.empty() || escaped.contains(variable)) {
            continue;
        }
        const auto is_in_scope = [&](std::size_t position) {
            return position >= life->second.start && position <= life->second.end;
        };
        const auto keeps_its_value = [&](const Variable* used) {
            const auto other = lives_.find(used);
            return is_recomputable(*used) ||
                   (is_uniform(*used) &&
                    (other == lives_.end() ||
                     std::ranges::none_of(other->second.assignments, is_in_scope)));
        };
        const Effects& effects = effects_.of(*variable->initializer);
        if (effects.is_pure() && !effects.is_costly && effects.assigned.empty() &&
            std::ranges::all_of(effects.mentioned, keeps_its_value)) {
            recomputable_.insert(variable);
        }
    }
}

} // namespace clc
