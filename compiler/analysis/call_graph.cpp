#include "compiler/analysis/call_graph.hpp"

#include "compiler/preprocess/words.hpp"

namespace clc {
namespace {

Usage own_usage(const Function& function) {
    Usage usage{.group = function.shares_with_group || function.required_group[0] != 0};
    for (const std::string& name : function.built_ins) {
        usage.range = usage.range || reads_range(name);
        usage.whole_range =
            usage.whole_range || is_one_of(name, {"get_global_size", "get_global_offset"});
        usage.group = usage.group || name.starts_with("async_") ||
                      is_one_of(name, {"barrier", "wait_group_events", "get_local_id",
                                       "get_local_size", "get_group_id", "get_num_groups"});
    }
    return usage;
}

} // namespace

bool reads_range(std::string_view built_in) {
    return built_in.starts_with("get_global_") ||
           is_one_of(built_in, {"get_work_dim", "get_group_id", "get_num_groups"});
}

CallGraph::CallGraph(const Unit& unit) {
    std::set<const Function*> callers;
    for (const Function* const kernel : unit.kernels) {
        visit(*kernel, callers);
    }
}

void CallGraph::visit(const Function& function, std::set<const Function*>& callers) {
    constexpr std::size_t max_depth = 1024;
    if (usages_.contains(&function)) {
        return;
    }
    callers.insert(&function);
    Usage usage = own_usage(function);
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
        const Usage& inner = usages_.at(callee);
        usage = {.range = usage.range || inner.range,
                 .group = usage.group || inner.group,
                 .whole_range = usage.whole_range || inner.whole_range};
    }
    callers.erase(&function);
    usages_[&function] = usage;
    functions_.push_back(&function);
}

} // namespace clc
