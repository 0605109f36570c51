#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// The functions that a program's kernels reach.
class CallGraph {
public:
    /// Throws Error for recursion, and for a call of a function that is not defined.
    explicit CallGraph(const Unit& unit);

    /// Each comes after those that it calls.
    const std::vector<const Function*>& functions() const { return functions_; }
    /// What it observes, itself or through those that it calls.
    const Usage& usage(const Function& function) const { return usages_.at(&function); }

private:
    void visit(const Function& function, std::set<const Function*>& callers);

    std::vector<const Function*> functions_;
    std::map<const Function*, Usage> usages_;
};

} // namespace clc
