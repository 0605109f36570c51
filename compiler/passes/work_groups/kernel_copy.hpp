// A copy of a kernel's body in a form that is easy to cut:
//
// - The functions that have a barrier or a loop are inlined.
// - Each variable has a name and a declaration of its own, so statements can change their block.
//   The parameters are declared like other variables.
// - An assignment in the block that declares the variable declares a new one instead. So
//   `int i; i = get_local_id(0); p += i;` has only values that can be recomputed.
// - Each branch and loop body is a block. A loop is the last statement of a block of its own, which
//   also has the first clause of a `for`.
// - Each jump leads to the end of a block, its *target*: a `break` to that of the loop's own block,
//   a `continue` to that of its body, and a `return` to that of the function's.
#pragma once

#include "compiler/analysis/effects.hpp"
#include "compiler/passes/builder.hpp"

namespace clc {

struct KernelCopy {
    struct Jump {
        /// The jump itself, which may be overwritten.
        Statement* statement;
        const Statement* target;
    };
    /// A loop's head as statements, for when the loop is taken apart.
    struct LoopHead {
        const Statement* own_block = nullptr;
        /// `if (!condition) break;`, or null.
        const Statement* test = nullptr;
        Statements steps{};
    };

    const Statement* body = nullptr;
    /// All that it declares, in order.
    std::vector<Variable*> variables{};
    std::vector<const Variable*> temporaries{};
    std::map<const Statement*, Jump> jumps{};
    std::map<const Statement*, LoopHead> loops{};
};

/// The kernel must not be rigid; see Effects. Calls that can't be inlined stay as they are.
KernelCopy copy_kernel(Unit& unit, const Function& kernel, EffectFinder& effects);

} // namespace clc
