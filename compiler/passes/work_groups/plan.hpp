// Decides how a KernelCopy is cut. A statement is *split* if the group runs it step by step, with
// regions inside it. That holds for all that has a barrier in it, and for a loop that all work-items
// run equally often: turned inside out, it has the loop over the work-items innermost, where
// vectors can be used. A statement that is not split, inside one that is, is a *leaf*.
//
// A variable is uniform unless something shows that it may vary: a value that comes from an id or
// from memory, or an assignment that only some of the work-items that have the variable reach.
#pragma once

#include "compiler/passes/work_groups/kernel_copy.hpp"

namespace clc {

class Plan {
public:
    Plan(const KernelCopy& copy, EffectFinder& effects);

    /// False if there is a barrier that the kernel can't be cut at.
    bool is_possible() const { return is_possible_; }
    bool is_split(const Statement& statement) const { return split_.contains(&statement); }
    /// Whether anything but the body itself is.
    bool splits_anything() const { return split_.size() > 1; }

    /// Whether the group can run a leaf once, for all its work-items. One that jumps out never is.
    bool is_uniform(const Statement& leaf) const;
    /// Whether a condition has one value for the whole group, and changes nothing.
    bool is_uniform(const Expression& condition) const;
    bool is_uniform(const Variable& variable) const { return !varying_.contains(&variable); }
    /// Whether its initialiser is cheap, and gives its value anywhere in its scope.
    bool is_recomputable(const Variable& variable) const { return recomputable_.contains(&variable); }

    /// The jumps in a leaf that leave it.
    std::vector<KernelCopy::Jump> exits_of(const Statement& leaf) const;

    static bool is_barrier(const Statement& statement);

private:
    /// How deeply a statement is nested, and how deeply the innermost statement around it is that
    /// only some work-items may be in.
    struct Nesting {
        std::size_t depth = 0;
        std::size_t varying_depth = 0;
    };
    /// Where a variable is in scope, and where it is assigned to, counted in statements.
    struct Life {
        std::size_t depth = 0;
        std::size_t start = 0;
        std::size_t end = 0;
        std::vector<std::size_t> assignments{};
    };

    bool choose_splits(const Statement& statement);
    bool is_worth_turning(const Statement& loop) const;
    void find_varying();
    void visit(const Statement& statement, Nesting nesting);
    void visit_loop(const Statement& loop, Nesting nesting);
    void visit_leaf(const Statement& leaf, Nesting nesting);
    void note_assignments(const Effects& effects, bool is_uniform, Nesting nesting);
    bool is_uniform(const Effects& effects) const;
    void find_recomputable();

    const KernelCopy& copy_;
    EffectFinder& effects_;
    bool is_possible_ = true;
    std::set<const Statement*> split_;
    /// The loops that were tried inside out, but that not all work-items run alike.
    std::set<const Statement*> uneven_loops_;
    /// The blocks that some work-items may leave before others.
    std::set<const Statement*> diverging_;
    std::map<const Statement*, std::size_t> inner_depths_;
    Variables varying_;
    Variables recomputable_;
    std::map<const Variable*, Life> lives_;
    std::size_t position_ = 0;
};

} // namespace clc
