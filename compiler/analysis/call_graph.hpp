#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// The functions that a program's kernels reach.
class CallGraph {
public:
    /// Throws Error for recursion, and for a call of a function that is not defined.
    explicit CallGraph(const Unit& unit);

    /// The kernels and all that they call, with callees before their callers.
    const std::vector<const Function*>& functions() const { return functions_; }
    /// What `function` observes of the launch, itself or through its callees.
    const Usage& usage(const Function& function) const { return usages_.at(&function); }
    /// What any of the kernels observes.
    const Usage& usage() const { return all_; }

private:
    void visit(const Function& function, std::set<const Function*>& callers);

    std::vector<const Function*> functions_;
    std::map<const Function*, Usage> usages_;
    Usage all_;
};

} // namespace clc
