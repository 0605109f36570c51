// Rewrites a kernel so that one call runs a whole work-group, as a CPU needs it. The kernel is cut
// at its barriers, and each piece, a *region*, becomes a loop over the work-items, which the C++
// compiler can vectorise:
//
//     int i = get_local_id(0);                for each item { int i = ...; t[i] = x[i]; kept = 0; }
//     t[i] = x[i];  float sum = 0;            for (int s = n; s > 0; s /= 2) {
//     for (int s = n; s > 0; s /= 2) {            for each item { int i = ...; kept += t[i ^ s]; }
//         barrier(...);  sum += t[i ^ s];     }
//     }
//
// A variable that outlives a region is one of three kinds. `s` is *uniform*, the same for all
// work-items, so the group has it once. `i` is *recomputed* in each region. `sum` is *kept* in an
// array with an element per work-item.
//
// A work-item that leaves a region by a jump, or takes the other side of a branch, is *paused*
// until the group reaches the place where it goes on. So one that has returned counts as having
// reached every barrier, and no barrier can hang.
//
//     kernel_copy.hpp    copies the kernel, in a form that is easy to cut
//     loop_forms.hpp     guesses which loops are better turned inside out, barrier or not
//     plan.hpp           decides which statements to split, and which variables are uniform
//     guards.hpp         finds the conditions that a loop over work-items can do without
//     split.cpp          writes the group's statements, and collects the regions
//     regions.hpp        gives each region the variables that it needs
#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// Fills `unit.group_functions`. It leaves out a kernel with a barrier that can't be cut at: inside
/// a `switch`, in a function with a `goto`, or in a call that is made only under `&&`, `||` or `?:`
/// or in a loop's head. It also leaves out one that `needs_stack`; see Usage. Throws Error for
/// recursion.
void split_at_barriers(Unit& unit);

} // namespace clc
