#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// What a function does, itself or through those that it calls.
struct Usage {
    /// It calls a work-item function.
    bool range = false;
    /// It could tell how its range is divided into groups.
    bool group = false;
    /// It asks for the size or the offset of the whole range.
    bool whole_range = false;
};

/// The functions that a program's kernels reach.
class CallGraph {
public:
    /// Throws Error for recursion, and for a call of a function that is not defined.
    explicit CallGraph(const Unit& unit);

    /// Each comes after those that it calls.
    const std::vector<const Function*>& functions() const { return functions_; }
    const Usage& usage(const Function& function) const { return usages_.at(&function); }

private:
    void visit(const Function& function, std::set<const Function*>& callers);

    std::vector<const Function*> functions_;
    std::map<const Function*, Usage> usages_;
};

/// Whether a built-in's result depends on the launch's range.
bool reads_range(std::string_view built_in);

} // namespace clc
