// Rewrites a program so that it finds its own mistakes while it runs. The result is still plain
// OpenCL C, which any emitter can write. It calls the functions in runtime/, which are linked to
// it:
//
//     out[i] = x;      becomes      if (kiln_fits(out_origin, i * 4, 4)) {
//                                       kiln_mark_written(out_origin, i * 4, 4);
//                                       kiln_note_write(state, 7, ..., &x);
//                                       out[i] = x;
//                                   } else kiln_report_extent(state, 7, out_origin, i * 4, 4);
//
// Each pointer has an *origin* beside it, the object that it was made from. So one that strays into
// another buffer is still judged by its own. 7 is the *site*, by which a finding names its place.
//
//     workshop.hpp       makes the nodes, and fills the table
//     lockstep.hpp       has all of a group reach each barrier, if only to say that they shouldn't
//     origins.hpp        the objects, and what a kernel may do with each
//     ordering.hpp       which accesses an atomic may order
//     intervals.hpp      which reads of local memory can't race
//     counters.hpp       which subscripts can't be wrong
//     accesses.hpp       the checks of one read or write
//     rewriter.hpp       goes through a function, and has each of its accesses checked
//     gather_reports.hpp has several accesses share one branch
//     kernel_entry.hpp   a kernel's hidden parameters, and its first statements
#pragma once

#include "compiler/passes/checks/table.hpp"
#include "compiler/tree/tree.hpp"

#include <memory>

namespace clc::checks {

struct Options {
    bool bounds = false;
    bool uninitialized = false;
    bool races = false;
    bool barriers = false;
    bool arithmetic = false;
    /// Whether the device has cl_khr_int64_base_atomics.
    bool has_wide_atomics = true;
};

struct CheckedProgram {
    /// It has been through `run_passes` and `hoist_jumping_blocks`. A kernel's `parameters` include
    /// the hidden ones of protocol.hpp, and its `type` doesn't.
    std::unique_ptr<Unit> unit;
    Table table;
};

/// Takes the tokens of a program that has no errors, and appends those of the runtime. Throws Error
/// for what can't be checked.
CheckedProgram instrument(Tokens& tokens, const LanguageOptions& language, const Options& options);

} // namespace clc::checks
