// Picks one of a function's overloads, by C++'s rule, which clang applies to OpenCL C: the winner
// fits no argument worse than any rival does. If there is no such overload, the call is ambiguous:
//
//     pow(x, 3.0)     pow(float, float) fits x best, and pow(double, double) fits 3.0 best
//
// Drivers refuse that. Kiln takes the overload whose conversions cost least in total, and
// typing_leniency.cpp then warns, or refuses the call if a value would be lost.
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

/// Chooses among the built-ins and the program's `own` functions of one name. Of two that fit
/// equally well, the program's own wins.
Choice choose_overload(std::span<const Overload> built_ins, std::span<const Overload> own,
                       const Operands& arguments);

} // namespace clc
