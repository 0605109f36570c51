// The passes, which run between the parser and an emitter. Each takes a program with no errors,
// and rewrites its tree in place into another that means the same. A node may be shared, and is
// owned by its Unit, so a pass that needs no context is one loop over `unit.expressions`.
#pragma once

#include "compiler/tree/tree.hpp"

namespace clc {

/// Replaces constant expressions by literals where C++ would fold less than OpenCL C does: in the
/// values of globals and `constant` variables, and where a double is out of a float's range.
///
///     constant float part = 2 / whole;    becomes    constant float part = 0.25f;
void fold_constants(Unit& unit);

/// Sorts `unit.globals` so that each comes after those whose address it holds. PTX can't express a
/// cycle of addresses, so one variable of each cycle `is_set_late`. Throws Error if one holds the
/// address of an undefined variable, or has a value that is no constant.
void order_globals(Unit& unit);

/// For C++, where a statement expression is a lambda, and so can't be jumped out of. Such a one is
/// moved ahead of its statement. Throws Error if it stands in the head of a loop.
///
///     x = ({ if (bad) return; y; });    becomes    int t; { if (bad) return; t = y; }  x = t;
void hoist_jumping_blocks(Unit& unit);

/// For CUDA C++, where assembly takes an immediate operand only from a constant expression. Marks
/// the variables that such operands are computed from; a marked parameter becomes a template's.
/// Throws Error if an operand isn't known at compile time.
///
///     f(uint n) { asm("..." :: "i"(n)); }    becomes    template <uint n> f() { ... "n"(n) }
void find_immediates(Unit& unit);

/// Spells out that a scalar's shift takes its count modulo its width, which C++ leaves undefined.
///
///     x << n    becomes    x << (n & 31)
void mask_shift_counts(Unit& unit);

/// For the host. Keeps an integer division from ending the process; see Divisor in
/// compiler/device/host/arithmetic.cuh.
///
///     x / n    becomes    x / divisor(n)
void guard_divisions(Unit& unit);

/// For the host. Computes an id in ints where the program cuts it down to one. Only then can the
/// C++ compiler see that neighbouring work-items use neighbouring elements.
///
///     (int)(get_global_id(0) + 1)    becomes    get_global_id<int>(0) + 1
void narrow_ids(Unit& unit);

/// Runs the passes that every emitter needs, in their order.
inline void run_passes(Unit& unit) {
    fold_constants(unit);
    order_globals(unit);
    mask_shift_counts(unit);
}

} // namespace clc
