// Picks one of a function's overloads, by C++'s rule, which clang applies to OpenCL C: the winner
// fits no argument worse than any rival does. If there is no such overload, the call is ambiguous:
//
//     pow(x, 3.0)     pow(float, float) fits x best, and pow(double, double) fits 3.0 best
//
// Drivers refuse that. Kiln takes the overload that is cheapest in sum, and says so.
#pragma once

#include "compiler/built_ins/built_ins.hpp"

namespace clc {

struct Choice {
    /// Null if no overload takes the arguments.
    const Overload* overload = nullptr;
    bool is_ambiguous = false;
    /// All that take the arguments, in the order in which they were given.
    std::vector<const Overload*> viable{};
};

/// Of two that fit alike, one of the program's `own` wins over a built-in.
Choice choose_overload(std::span<const Overload> built_ins, std::span<const Overload> own,
                       const Operands& arguments);

} // namespace clc
