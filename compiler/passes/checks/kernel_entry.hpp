// Gives a rewritten kernel the hidden parameters of protocol.hpp, and the statements that make its
// state and the origins of its pointers from them.
#pragma once

#include "compiler/passes/checks/origins.hpp"

namespace clc::checks {

struct KernelEntry {
    const Function* kernel;
    /// One for each of its pointers.
    std::vector<Variable*> origins{};
    /// These two are of the kernel as the user wrote it, with its callees.
    bool observes_group = false;
    bool recalls_pointers = false;
    /// Its `takes_slot`, `marks_local`, `stamps_local` and `hides_writes` are decided.
    CheckedKernel record{};
};

/// Adds the kernel to the table. The uses must have been spread.
void add_entry(Workshop& shop, Origins& origins, KernelEntry entry);

} // namespace clc::checks
