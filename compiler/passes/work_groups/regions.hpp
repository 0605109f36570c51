// Gives each region the variables that were declared in another. A recomputed one is declared
// again. A kept one is loaded at the region's start and stored at its end, so that the code in
// between works on registers:
//
//     for each item {  float sum = kept[item];  { sum += t[i]; }  kept[item] = sum;  }
//
// An array, a struct and a variable whose address is taken are used in place instead.
#pragma once

#include "compiler/passes/work_groups/plan.hpp"

namespace clc {

struct Region {
    enum class Kind : std::uint8_t {
        inner,
        /// After it, it no longer matters who is paused.
        last,
        /// The paused work-items run it too.
        for_all,
        /// One step of a loop in lockstep.
        repeated,
    };

    /// What its leaves jump to when they leave it.
    static constexpr const char* end_label = "kiln_item_end";

    /// The loop over the work-items, which has no body yet.
    Statement* loop;
    Statements leaves;
    /// Null, or what a work-item must meet to run it; see guards.hpp.
    const Expression* guard;
    bool is_in_loop;
};

/// Writes the regions' bodies, and returns the bytes that each work-item keeps. `pause` holds why a
/// work-item is paused, and is null if none ever is; see compiler/device/host/pauses.cuh.
std::size_t complete_regions(Unit& unit, const KernelCopy& copy, const Plan& plan,
                             const std::vector<Region>& regions, Variable* pause);

} // namespace clc
