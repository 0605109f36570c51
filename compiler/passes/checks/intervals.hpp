// Most kernels fill their local memory, pass a barrier, and then only read it until the next one.
// Those reads can't race, and they are what a kernel does most, so they leave no stamps:
//
//     t[id] = x;   barrier(...);   sum += t[k];   barrier(...);         t[k] is *quiet*
//
// An *interval* is all that a group may run from one barrier to the next. A read is quiet if none
// of the intervals that it may be in has a write to local memory.
#pragma once

#include "compiler/tree/tree.hpp"

#include <unordered_set>

namespace clc::checks {

/// The quiet accesses and calls of `vload`. The program must have no recursion.
std::unordered_set<const Expression*> find_quiet_reads(const Unit& unit);

} // namespace clc::checks
