#include "compiler/analysis/call_graph.hpp"

namespace clc {

CallGraph::CallGraph(const Unit& unit) {
    std::set<const Function*> callers;
    for (const Function* const kernel : unit.kernels) {
        visit(*kernel, callers);
        all_.add(usage(*kernel));
    }
}

void CallGraph::visit(const Function& function, std::set<const Function*>& callers) {
    constexpr std::size_t max_depth = 1024;
    if (usages_.contains(&function)) {
        return;
    }
    callers.insert(&function);
    Usage usage = function.own_usage;
    usage.group = usage.group || function.required_group[0] != 0;
    for (const auto& [callee, where] : function.calls) {
        if (callee->body == nullptr) {
            throw Error(where, "'" + callee->name + "' is declared, but not defined");
        }
        if (callers.contains(callee)) {
            throw Error(where, "'" + callee->name + "' calls itself; OpenCL C has no recursion");
        }
        if (callers.size() == max_depth) {
            throw Error(where,
                        "calls are nested deeper than the limit of " + std::to_string(max_depth));
        }
        visit(*callee, callers);
        usage.add(usages_.at(callee));
    }
    callers.erase(&function);
    usages_[&function] = usage;
    functions_.push_back(&function);
}

} // namespace clc
